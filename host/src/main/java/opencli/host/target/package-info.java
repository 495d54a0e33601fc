/** Finds the element that a command names: by ref, by CSS, by name or by a semantic locator. */
@NullMarked
package opencli.host.target;

import org.jspecify.annotations.NullMarked;
