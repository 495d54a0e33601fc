/** `find`, `frames` and `get`: facts about particular elements. */
@NullMarked
package opencli.host.inspect;

import org.jspecify.annotations.NullMarked;
