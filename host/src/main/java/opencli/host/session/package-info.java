/** The commands that take, list and give up tabs. */
@NullMarked
package opencli.host.session;

import org.jspecify.annotations.NullMarked;
