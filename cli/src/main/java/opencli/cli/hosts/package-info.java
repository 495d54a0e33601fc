/**
 * Finding the running hosts, waiting for them, and the commands that manage them and their
 * profiles.
 */
@NullMarked
package opencli.cli.hosts;

import org.jspecify.annotations.NullMarked;
