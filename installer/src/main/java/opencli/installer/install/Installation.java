package opencli.installer.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.home.Product;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.installer.machine.Machine;

/** Adds and removes registrations. All of them lead to one script in the state folder. */
public final class Installation {
  private final Machine machine;
  private final Registry registry;

  public Installation(Machine machine) {
    this(machine, new RegCommand());
  }

  Installation(Machine machine, Registry registry) {
    this.machine = machine;
    this.registry = registry;
  }

  /** Also points every earlier registration at this Java and this distribution. */
  public void add(List<Registration> places, List<String> moreExtensionIds) {
    Optional<Receipt> before = Receipt.read(machine);
    List<String> ids =
        union(
            before.map(Receipt::extensionIds).orElse(List.of(Product.EXTENSION_ID)),
            moreExtensionIds);
    List<Registration> all = union(recorded().stream().filter(this::leadsHere).toList(), places);
    HostScript.write(machine);
    try {
      all.forEach(place -> register(place, ids));
    } finally {
      List<Registration> made = all.stream().filter(this::leadsHere).toList();
      new Receipt(
              Receipt.FORMAT,
              machine.java().toString(),
              machine.distribution().toString(),
              ids,
              made)
          .write(machine);
    }
  }

  /** Returns those that were there. A manifest of another state folder's is left alone. */
  @CanIgnoreReturnValue
  public List<Registration> remove(List<Registration> places) {
    List<Registration> ours = places.stream().distinct().filter(this::leadsHere).toList();
    ours.forEach(this::unregister);
    List<Registration> left = recorded().stream().filter(this::leadsHere).toList();
    if (left.isEmpty()) {
      deleteWithFolder(Receipt.path(machine));
      deleteWithFolder(HostScript.path(machine));
    } else {
      Receipt.read(machine).orElseThrow().with(left).write(machine);
    }
    return ours;
  }

  List<Registration> recorded() {
    return Receipt.read(machine).map(Receipt::registrations).orElse(List.of());
  }

  /** Whether a browser that looks there would start this state folder's host. */
  public boolean leadsHere(Registration place) {
    String key = place.registryKey();
    if (key != null && registry.read(key).filter(place.manifest()::equals).isEmpty()) {
      return false;
    }
    try {
      JsonNode manifest = Json.MAPPER.readTree(Files.readAllBytes(Path.of(place.manifest())));
      return manifest.path("path").asText().equals(HostScript.path(machine).toString());
    } catch (IOException absentOrDamaged) {
      // A browser could not read it either.
      return false;
    }
  }

  private void register(Registration place, List<String> extensionIds) {
    Fields manifest =
        Fields.of("name", Product.NATIVE_HOST_NAME)
            .and("description", "The opencli host")
            .and("path", HostScript.path(machine).toString())
            .and("type", "stdio")
            .and(
                "allowed_origins",
                extensionIds.stream().map(id -> "chrome-extension://" + id + "/").toList());
    Home.writePrivate(
        Path.of(place.manifest()), Json.tree(manifest).toPrettyString().getBytes(UTF_8));
    if (place.registryKey() != null) {
      registry.write(place.registryKey(), place.manifest());
    }
  }

  private void unregister(Registration place) {
    if (place.registryKey() != null) {
      registry.delete(place.registryKey());
    }
    deleteWithFolder(Path.of(place.manifest()));
  }

  private static void deleteWithFolder(Path file) {
    try {
      Files.deleteIfExists(file);
      Files.deleteIfExists(requireNonNull(file.getParent()));
    } catch (DirectoryNotEmptyException shared) {
      // Other hosts' manifests are in it.
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot remove " + file + ": " + e);
    }
  }

  private static <T> List<T> union(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
