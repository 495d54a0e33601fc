/** Lets the owner point at elements and leave notes on them for the agent. */
@NullMarked
package opencli.host.notes;

import org.jspecify.annotations.NullMarked;
