/**
 * Runs the page bundle in an isolated world of each frame, and numbers the elements that it
 * returns.
 */
@NullMarked
package opencli.host.page;

import org.jspecify.annotations.NullMarked;
