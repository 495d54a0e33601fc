/** The path that every command takes: checks, gates, the tab's queue, the handler. */
@NullMarked
package opencli.host.dispatch;

import org.jspecify.annotations.NullMarked;
