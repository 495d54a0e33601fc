/** `screenshot` and `highlight`, neither of which leaves a trace in the page. */
@NullMarked
package opencli.host.picture;

import org.jspecify.annotations.NullMarked;
