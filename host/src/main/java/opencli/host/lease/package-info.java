/** Which session holds which tab. */
@NullMarked
package opencli.host.lease;

import org.jspecify.annotations.NullMarked;
