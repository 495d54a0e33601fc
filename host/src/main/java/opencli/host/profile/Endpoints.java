package opencli.host.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;

/**
 * The folder where hosts say how they are. {@code <profile>.endpoint} outlasts a crash or a
 * restart, which is how a caller knows to wait. {@code daemon stop} renames it to {@code
 * <profile>.stopped}, and the next host stays silent until a caller renames it back. Only hosts
 * delete: a caller in a sandbox cannot tell a dead process from one that it may not see.
 */
public final class Endpoints {
  private static final String LISTENING = ".endpoint";
  private static final String STOPPED = ".stopped";
  private static final String STARTING = ".starting";
  private static final String START_FAILURE = "start-failure.txt";

  private final Path folder;

  public Endpoints(Home home) {
    folder = home.resolve("hosts");
  }

  /** The hosts that claim to be listening. Only a greeting shows whether they are. */
  public List<Endpoint> published() {
    return read(LISTENING);
  }

  /** The profiles whose browser runs: each has a host, or will when it is asked for. */
  public List<Endpoint> expected() {
    return Stream.concat(published().stream(), read(STOPPED).stream())
        .filter(Endpoint::isBrowserRunning)
        .toList();
  }

  public Path file(String profile) {
    return file(profile, LISTENING);
  }

  /** Whether a host has begun and not yet learnt its profile. */
  public boolean isOneStarting() {
    return files(STARTING).stream().anyMatch(Endpoints::isProcessRunning);
  }

  /** Why the last host to start gave up, if it did. */
  public Optional<String> startFailure() {
    try {
      return Optional.of(Files.readString(folder.resolve(START_FAILURE)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public void noteStarting() {
    write(startingFile(), "");
  }

  public void noteStartFailure(Optional<String> reason) {
    delete(startingFile());
    reason.ifPresent(text -> write(folder.resolve(START_FAILURE), text));
  }

  /** Ends the start of this process, and clears away what earlier browsers left. */
  public void noteStarted() {
    delete(startingFile());
    delete(folder.resolve(START_FAILURE));
    files(STARTING).stream().filter(file -> !isProcessRunning(file)).forEach(Endpoints::delete);
    for (String state : List.of(LISTENING, STOPPED)) {
      read(state).stream()
          .filter(endpoint -> !endpoint.isBrowserRunning())
          .forEach(endpoint -> delete(file(endpoint.profile(), state)));
    }
  }

  public void publish(Endpoint endpoint) {
    write(file(endpoint.profile()), endpoint.toLines());
  }

  public boolean isPublished(Endpoint endpoint) {
    return Endpoint.read(file(endpoint.profile())).filter(endpoint::equals).isPresent();
  }

  /** A copied browser profile has the id of its original, and must not take over its commands. */
  public String uniqueId(String profile, long browserPid) {
    String ofCopy = profile + "-" + browserPid;
    return expected().stream()
            .anyMatch(
                other ->
                    other.profile().equals(ofCopy)
                        || (other.profile().equals(profile) && other.browserPid() != browserPid))
        ? ofCopy
        : profile;
  }

  /** Takes back the record of this process, but not that of a host which has replaced it. */
  public void withdraw(Endpoint endpoint) {
    if (isPublished(endpoint)) {
      delete(file(endpoint.profile()));
    }
  }

  public void markStopped(String profile) {
    rename(file(profile), file(profile, STOPPED));
  }

  /** A stop does not outlast its browser. */
  public boolean isStopped(String profile, long browserPid) {
    return Endpoint.read(file(profile, STOPPED))
        .filter(stopped -> stopped.browserPid() == browserPid)
        .isPresent();
  }

  public void forgetStop(String profile) {
    delete(file(profile, STOPPED));
  }

  /** Lets the hosts that {@code daemon stop} silenced listen again. */
  public void wake() {
    read(STOPPED).forEach(each -> rename(file(each.profile(), STOPPED), file(each.profile())));
  }

  private Path file(String name, String state) {
    return folder.resolve(name.concat(state));
  }

  private Path startingFile() {
    return file(Long.toString(ProcessHandle.current().pid()), STARTING);
  }

  private static boolean isProcessRunning(Path startingFile) {
    String pid = String.valueOf(startingFile.getFileName()).replace(STARTING, "");
    return pid.matches("\\d{1,18}") && ProcessHandle.of(Long.parseLong(pid)).isPresent();
  }

  // Plain loops from here: the Java client runs these, and a first lambda costs it 20 ms.
  private List<Endpoint> read(String state) {
    List<Endpoint> endpoints = new ArrayList<>();
    for (Path file : files(state)) {
      Optional<Endpoint> endpoint = Endpoint.read(file);
      if (endpoint.isPresent()) {
        endpoints.add(endpoint.get());
      }
    }
    return endpoints;
  }

  private List<Path> files(String state) {
    List<Path> files = new ArrayList<>();
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      if (name.endsWith(state)) {
        files.add(folder.resolve(name));
      }
    }
    Collections.sort(files);
    return files;
  }

  /** A host outlasts a folder that cannot be written, and publishes when it can. */
  private static void write(Path file, String text) {
    try {
      Home.writePrivate(file, text.getBytes(UTF_8));
    } catch (Failure e) {
      Logger.getLogger(Endpoints.class.getName()).warning(e.message());
    }
  }

  private static void rename(Path from, Path to) {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another caller may have been first.
      if (Files.exists(from)) {
        throw new Failure(CommonError.FILE_ERROR, "Cannot rename " + from + ": " + e);
      }
    }
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      Logger.getLogger(Endpoints.class.getName()).log(Level.WARNING, "Cannot delete " + file, e);
    }
  }
}
