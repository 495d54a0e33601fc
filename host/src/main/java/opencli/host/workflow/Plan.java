package opencli.host.workflow;

import java.util.List;
import opencli.host.sitemap.Entry;
import opencli.host.sitemap.Field;
import opencli.host.sitemap.Site;

/**
 * A workflow, parsed and checked.
 *
 * @param unchecked the conditions of its actions that are prose
 */
record Plan(
    Site site,
    Entry workflow,
    List<Parameter> parameters,
    List<Task> tasks,
    List<String> unchecked) {

  String id() {
    return site.name() + "/" + workflow.id();
  }

  boolean hasSecrets() {
    return parameters.stream().anyMatch(Parameter::secret);
  }

  boolean handsOver() {
    return workflow.text("handover").map(Field::isYes).orElse(true);
  }
}
