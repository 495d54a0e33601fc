/** The syntax of a command line, derived from the command declarations. */
@NullMarked
package opencli.cli.grammar;

import org.jspecify.annotations.NullMarked;
