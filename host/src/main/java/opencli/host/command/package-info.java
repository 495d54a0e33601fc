/** How a command is declared and run. Every interface to the product is derived from this. */
@NullMarked
package opencli.host.command;

import org.jspecify.annotations.NullMarked;
