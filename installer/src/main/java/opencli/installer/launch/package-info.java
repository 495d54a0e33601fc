/** Browsers on profiles of their own, apart from the owner's. */
@NullMarked
package opencli.installer.launch;

import org.jspecify.annotations.NullMarked;
