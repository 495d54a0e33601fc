/** The commands that answer a page's dialogs. */
@NullMarked
package opencli.host.dialog;

import org.jspecify.annotations.NullMarked;
