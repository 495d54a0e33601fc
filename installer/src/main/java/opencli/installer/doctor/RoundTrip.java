package opencli.installer.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import opencli.host.failure.Failure;
import opencli.host.profile.ProfileChoice;
import opencli.host.progress.Progress;
import opencli.installer.machine.Machine;
import org.jspecify.annotations.Nullable;

/** Lists the tabs through the launcher, as an agent would, which only the extension can answer. */
final class RoundTrip {
  private static final String NAME = "extension";

  private RoundTrip() {}

  /**
   * @param profile absent for a host on another machine
   */
  static Check run(Machine machine, Progress progress, @Nullable String profile, String label) {
    ProcessBuilder builder = new ProcessBuilder(machine.launcher().toString(), "tabs", "--json");
    if (profile != null) {
      builder.environment().put(ProfileChoice.VARIABLE, profile);
    }
    try {
      Process process = builder.redirectErrorStream(true).start();
      try {
        String output =
            progress.await(
                CompletableFuture.supplyAsync(
                    () -> process.inputReader(UTF_8).lines().collect(Collectors.joining("\n"))));
        return progress.await(process.onExit()).exitValue() == 0
            ? Check.passed(NAME, label + " answers")
            : silent(label, output);
      } finally {
        process.destroy();
      }
    } catch (Failure failure) {
      return silent(label, failure.message());
    } catch (IOException e) {
      return Check.failed("launcher", String.valueOf(e.getMessage()), "Unpack opencli again.");
    }
  }

  private static Check silent(String label, String reason) {
    return Check.failed(
        NAME,
        label + " did not list its tabs: " + reason,
        "Unless that names another cure, reload opencli at chrome://extensions.");
  }
}
