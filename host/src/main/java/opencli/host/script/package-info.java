/** The escape hatches: scripts in a sandbox, and raw DevTools calls. */
@NullMarked
package opencli.host.script;

import org.jspecify.annotations.NullMarked;
