/** Patterns that users type. */
@NullMarked
package opencli.host.text;

import org.jspecify.annotations.NullMarked;
