/** Chrome's native-messaging port, and the calls and events that the extension relays over it. */
@NullMarked
package opencli.host.port;

import org.jspecify.annotations.NullMarked;
