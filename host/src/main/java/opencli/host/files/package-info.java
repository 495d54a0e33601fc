/** Files that a tab produces: downloads and PDFs. */
@NullMarked
package opencli.host.files;

import org.jspecify.annotations.NullMarked;
