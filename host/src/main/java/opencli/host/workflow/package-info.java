/** Running the steps of a sitemap's workflows. */
@NullMarked
package opencli.host.workflow;

import org.jspecify.annotations.NullMarked;
