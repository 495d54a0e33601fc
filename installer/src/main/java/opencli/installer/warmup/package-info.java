/** Gets a new host up to speed before its first command. */
@NullMarked
package opencli.installer.warmup;

import org.jspecify.annotations.NullMarked;
