/** Turns what the agent or the owner does in a tab into a draft workflow. */
@NullMarked
package opencli.host.record;

import org.jspecify.annotations.NullMarked;
