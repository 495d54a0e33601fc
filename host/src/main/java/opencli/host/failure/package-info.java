/** The one form that every error takes. */
@NullMarked
package opencli.host.failure;

import org.jspecify.annotations.NullMarked;
