/**
 * The Java client. Until a host hands a command back, it loads nothing but the JDK and a few
 * classes of ours.
 */
@NullMarked
package opencli.cli.client;

import org.jspecify.annotations.NullMarked;
