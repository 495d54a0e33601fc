/** What the network and console logs of a tab share: time windows, gaps and following. */
@NullMarked
package opencli.host.logs;

import org.jspecify.annotations.NullMarked;
