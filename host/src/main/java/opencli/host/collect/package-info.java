/** Gathers the items of a list across pages, load-more buttons and scrolling. */
@NullMarked
package opencli.host.collect;

import org.jspecify.annotations.NullMarked;
