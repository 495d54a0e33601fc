/** Real mouse and keyboard events. */
@NullMarked
package opencli.host.input;

import org.jspecify.annotations.NullMarked;
