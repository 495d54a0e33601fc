/** `state`: the page as lines of text with refs, from all its frames and within a budget. */
@NullMarked
package opencli.host.snapshot;

import org.jspecify.annotations.NullMarked;
