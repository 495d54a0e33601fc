/** Keeps credentials out of output and off the disk. */
@NullMarked
package opencli.host.redaction;

import org.jspecify.annotations.NullMarked;
