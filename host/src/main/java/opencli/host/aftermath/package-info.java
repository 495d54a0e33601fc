/** What follows an action: a navigation, a new tab, a download, a dialog. */
@NullMarked
package opencli.host.aftermath;

import org.jspecify.annotations.NullMarked;
