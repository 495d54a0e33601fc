/** The commands that load a page. */
@NullMarked
package opencli.host.navigation;

import org.jspecify.annotations.NullMarked;
