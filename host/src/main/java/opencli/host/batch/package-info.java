/** Many commands in one call: the line format that batches and workflows share. */
@NullMarked
package opencli.host.batch;

import org.jspecify.annotations.NullMarked;
