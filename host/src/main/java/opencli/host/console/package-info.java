/** What a tab's pages log and throw. */
@NullMarked
package opencli.host.console;

import org.jspecify.annotations.NullMarked;
