/** A leased tab: its debugger attachment, frames, dialogs and queue of commands. */
@NullMarked
package opencli.host.tab;

import org.jspecify.annotations.NullMarked;
