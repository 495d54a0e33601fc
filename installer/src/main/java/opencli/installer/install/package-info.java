/** Tells browsers how to start the host. */
@NullMarked
package opencli.installer.install;

import org.jspecify.annotations.NullMarked;
