/** The guides for agents that ship with this version. */
@NullMarked
package opencli.cli.skills;

import org.jspecify.annotations.NullMarked;
