/** The loopback socket: who may use it, and how a caller's words, input and files cross it. */
@NullMarked
package opencli.host.server;

import org.jspecify.annotations.NullMarked;
