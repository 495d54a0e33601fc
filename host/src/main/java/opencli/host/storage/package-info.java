/** The cookies and web storage of a tab's site. */
@NullMarked
package opencli.host.storage;

import org.jspecify.annotations.NullMarked;
