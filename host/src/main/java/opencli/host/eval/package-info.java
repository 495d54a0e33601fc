/** Runs the caller's JavaScript in the page. */
@NullMarked
package opencli.host.eval;

import org.jspecify.annotations.NullMarked;
