/** What the declarations say to a reader: help, completion and the reference page. */
@NullMarked
package opencli.cli.help;

import org.jspecify.annotations.NullMarked;
