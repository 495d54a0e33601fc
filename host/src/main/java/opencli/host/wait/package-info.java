/** The commands that wait for the page, or assert something of it. */
@NullMarked
package opencli.host.wait;

import org.jspecify.annotations.NullMarked;
