package opencli.host.server;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import opencli.host.home.Home;

/**
 * Where a caller stands.
 *
 * @param folder what its relative paths start from
 * @param variables its {@code OPENCLI_*} variables, and {@code HOME}, {@code TERM} and {@code
 *     NO_COLOR}
 * @param remote whether its disk is another than the host's
 */
public record Surroundings(String folder, Map<String, String> variables, boolean remote) {
  public static Surroundings ofThisProcess(Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (name.startsWith("OPENCLI_") || name.equals("TERM") || name.equals("NO_COLOR")) {
        variables.put(name, variable.getValue());
      }
    }
    variables.put("HOME", Home.userFolder(environment).toString());
    return new Surroundings(System.getProperty("user.dir"), variables, false);
  }

  /** An empty variable counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  public Surroundings with(Map<String, String> more) {
    Map<String, String> merged = new HashMap<>(variables);
    merged.putAll(more);
    return new Surroundings(folder, merged, remote);
  }

  String expandTilde(String path) {
    return path.equals("~") || path.startsWith("~/")
        ? variable("HOME").orElse("~") + path.substring(1)
        : path;
  }
}
