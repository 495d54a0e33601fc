package opencli.installer.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import opencli.host.home.Home;
import opencli.host.json.Json;
import opencli.installer.machine.Machine;

/** What {@code install} did, kept for {@code doctor} and {@code uninstall}. */
public record Receipt(
    int format,
    String java,
    String distribution,
    List<String> extensionIds,
    List<Registration> registrations) {
  static final int FORMAT = 1;

  static Path path(Machine machine) {
    return HostScript.path(machine).resolveSibling("receipt.json");
  }

  public static Optional<Receipt> read(Machine machine) {
    try {
      return Optional.ofNullable(
              Json.MAPPER
                  .readerFor(Receipt.class)
                  .<Receipt>readValue(Files.readAllBytes(path(machine))))
          .filter(Receipt::isWhole);
    } catch (IOException absentOrDamaged) {
      // Either way the cure is to install, which writes a new one.
      return Optional.empty();
    }
  }

  private boolean isWhole() {
    return format == FORMAT
        && Stream.of(java, distribution, extensionIds, registrations).allMatch(Objects::nonNull);
  }

  Receipt with(List<Registration> others) {
    return new Receipt(format, java, distribution, extensionIds, others);
  }

  void write(Machine machine) {
    Home.writePrivate(path(machine), Json.tree(this).toPrettyString().getBytes(UTF_8));
  }
}
