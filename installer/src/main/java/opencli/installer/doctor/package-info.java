/** Finds the broken link between the command line and the browser. */
@NullMarked
package opencli.installer.doctor;

import org.jspecify.annotations.NullMarked;
