/** The one JSON configuration, for Chrome's messages and for replies. */
@NullMarked
package opencli.host.json;

import org.jspecify.annotations.NullMarked;
