/** Gives a session's tabs back to their owner for a while, and notices when a page needs that. */
@NullMarked
package opencli.host.handover;

import org.jspecify.annotations.NullMarked;
