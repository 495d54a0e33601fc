/** Shows a tab another device, place or connection. */
@NullMarked
package opencli.host.emulate;

import org.jspecify.annotations.NullMarked;
