/** Turns a command line into a command, and its reply into output, in the host or in the client. */
@NullMarked
package opencli.cli;

import org.jspecify.annotations.NullMarked;
