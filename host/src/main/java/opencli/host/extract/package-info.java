/** Reads a page as Markdown, and gathers the commands that get data out of what a page shows. */
@NullMarked
package opencli.host.extract;

import org.jspecify.annotations.NullMarked;
