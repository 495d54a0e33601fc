/** Reads HTML and ARIA tables as rows, and writes rows as JSON or CSV. */
@NullMarked
package opencli.host.table;

import org.jspecify.annotations.NullMarked;
