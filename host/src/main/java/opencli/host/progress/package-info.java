/** Deadlines, cancellation and the one retry loop. */
@NullMarked
package opencli.host.progress;

import org.jspecify.annotations.NullMarked;
