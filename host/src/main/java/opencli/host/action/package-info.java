/** The commands that act on a page, each of which checks that it did what it says. */
@NullMarked
package opencli.host.action;

import org.jspecify.annotations.NullMarked;
