/** Which browser profiles have a host, what they are called, and which one a command means. */
@NullMarked
package opencli.host.profile;

import org.jspecify.annotations.NullMarked;
