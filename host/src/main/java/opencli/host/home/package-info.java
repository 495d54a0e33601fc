/** Where the product's files are, and how they are written. */
@NullMarked
package opencli.host.home;

import org.jspecify.annotations.NullMarked;
