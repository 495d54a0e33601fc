/** The computer that the product runs on, and where its browsers keep things. */
@NullMarked
package opencli.installer.machine;

import org.jspecify.annotations.NullMarked;
