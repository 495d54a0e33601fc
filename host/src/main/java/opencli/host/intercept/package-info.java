/** Mocks, blocks and changes a tab's requests. */
@NullMarked
package opencli.host.intercept;

import org.jspecify.annotations.NullMarked;
