/** Downloads and PDFs. */
@NullMarked
package opencli.host.download;

import org.jspecify.annotations.NullMarked;
