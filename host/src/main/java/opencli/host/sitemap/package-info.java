/** Site knowledge kept as Markdown: reading it, finding it for a page, checking and marking it. */
@NullMarked
package opencli.host.sitemap;

import org.jspecify.annotations.NullMarked;
