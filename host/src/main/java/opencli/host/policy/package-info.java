/** What the owner lets sessions do. The rules are kept in the extension and checked here. */
@NullMarked
package opencli.host.policy;

import org.jspecify.annotations.NullMarked;
