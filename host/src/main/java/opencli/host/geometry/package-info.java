/** Boxes, and their way from a frame to the tab's viewport. */
@NullMarked
package opencli.host.geometry;

import org.jspecify.annotations.NullMarked;
