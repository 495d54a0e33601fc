package opencli.host.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import opencli.host.command.Caller;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import opencli.host.sitemap.Address;
import opencli.host.sitemap.Problem;
import opencli.host.target.TargetParams;

/** The values of one run's parameters, and the masking of the secret ones. */
final class Values {
  private static final String MASK = "••••";
  private static final String MARKER = "SECRETmarker";
  private static final Pattern LOGGED =
      Pattern.compile("(from|to)-.*|target|source|selector|css|frame|path|out|files?|url");

  private final Map<String, String> all = new LinkedHashMap<>();
  private final Map<String, String> open = new LinkedHashMap<>();
  private final List<String> secrets = new ArrayList<>();

  /** Takes each value from {@code given}, the run that is resumed, a variable, or the default. */
  Values(Plan plan, Map<String, String> given, Map<String, String> saved, Caller caller) {
    List<String> names = plan.parameters().stream().map(Parameter::name).toList();
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        throw usage(plan, "has no parameter " + Json.write(name));
      }
    }
    List<String> missing = new ArrayList<>();
    for (Parameter parameter : plan.parameters()) {
      Optional.ofNullable(given.getOrDefault(parameter.name(), saved.get(parameter.name())))
          .or(() -> caller.variable(parameter.variable()))
          .or(() -> Optional.ofNullable(parameter.fallback()))
          .ifPresentOrElse(value -> put(parameter, value), () -> missing.add(parameter.name()));
    }
    if (!missing.isEmpty()) {
      throw usage(plan, "needs " + String.join(", ", missing));
    }
    secrets.sort(Comparator.comparing(String::length).reversed());
  }

  /** History keeps which element, file and address a command named, so no secret may be in one. */
  static void refuseLoggedSecrets(Task task, List<Parameter> parameters) {
    Map<String, String> marked = new HashMap<>();
    parameters.stream().filter(Parameter::secret).forEach(each -> marked.put(each.name(), MARKER));
    for (Invocation step :
        marked.isEmpty() ? List.<Invocation>of() : task.filled(marked).commands()) {
      for (Param<?> param : step.command().params()) {
        boolean logged =
            LOGGED.matcher(param.name()).matches()
                || TargetParams.ONE.locatorParams().contains(param);
        for (String word : step.args().words().getOrDefault(param.name(), List.of())) {
          if (logged
              && (param.name().equals("url") ? Address.of(word).path() : word).contains(MARKER)) {
            throw Problem.invalid(
                task.at(),
                "A secret cannot be in "
                    + param.label()
                    + ", which history records. It can be entered, compared, or sent in a URL's query.");
          }
        }
      }
    }
  }

  /** Reads the {@code name=value} words of {@code --param}. */
  static Map<String, String> given(List<String> pairs) {
    Map<String, String> given = new LinkedHashMap<>();
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw Failure.usage("--param must be name=value.");
      }
      if (given.put(pair.substring(0, equals), pair.substring(equals + 1)) != null) {
        throw Failure.usage(
            "The parameter " + Json.write(pair.substring(0, equals)) + " is given twice.");
      }
    }
    return given;
  }

  Map<String, String> all() {
    return all;
  }

  /** Those that may be written to disk. */
  Map<String, String> open() {
    return open;
  }

  /** All, for showing what would run. */
  Map<String, String> shown() {
    Map<String, String> shown = new LinkedHashMap<>(open);
    all.keySet().forEach(name -> shown.putIfAbsent(name, MASK));
    return shown;
  }

  String masked(String text) {
    String masked = text;
    for (String secret : secrets) {
      masked = masked.replace(secret, MASK);
    }
    return masked;
  }

  JsonNode masked(JsonNode node) {
    if (secrets.isEmpty()) {
      return node;
    }
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (node.isArray()) {
      ArrayNode items = nodes.arrayNode();
      node.forEach(item -> items.add(masked(item)));
      return items;
    }
    if (node.isObject()) {
      ObjectNode members = nodes.objectNode();
      node.properties().forEach(each -> members.set(each.getKey(), masked(each.getValue())));
      return members;
    }
    return node.isTextual() ? nodes.textNode(masked(node.asText())) : node;
  }

  private void put(Parameter parameter, String value) {
    all.put(parameter.name(), value);
    if (!parameter.secret()) {
      open.put(parameter.name(), value);
    } else if (!value.isEmpty()) {
      secrets.addAll(Template.spellings(value));
    }
  }

  private static Failure usage(Plan plan, String problem) {
    return Failure.usage("The workflow " + plan.workflow().id() + " " + problem + ".")
        .with("params", plan.parameters().stream().map(Parameter::shown).toList());
  }
}
