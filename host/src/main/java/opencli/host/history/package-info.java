/** What each session did, for `history`, the popup and the audit log. */
@NullMarked
package opencli.host.history;

import org.jspecify.annotations.NullMarked;
