/** Where a command's output file goes. */
@NullMarked
package opencli.host.files;

import org.jspecify.annotations.NullMarked;
