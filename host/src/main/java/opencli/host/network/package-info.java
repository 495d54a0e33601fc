/** A tab's traffic: capturing it, reading it, and sending requests with the tab's login. */
@NullMarked
package opencli.host.network;

import org.jspecify.annotations.NullMarked;
