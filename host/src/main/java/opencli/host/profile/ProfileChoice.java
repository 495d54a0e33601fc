package opencli.host.profile;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;

/** Picks a command's profile: the one asked for, else the saved default, else the only one. */
public record ProfileChoice(
    ProfileNames names, List<String> running, BooleanSupplier isOneStarting) {
  /** Set by {@code --profile} too. */
  public static final String VARIABLE = "OPENCLI_PROFILE";

  /** Taking or releasing somebody's tab is never done in a stand-in for the default. */
  private static final Set<String> NEED_THE_DEFAULT = Set.of("bind", "unbind");

  /** Empty while a host is starting that may turn out to be the one. */
  public Optional<String> choose(Optional<String> asked, String command) {
    Optional<String> wanted =
        asked.map(names::resolve).or(() -> Optional.ofNullable(names.defaultProfile()));
    if (wanted.filter(running::contains).isPresent()) {
      return wanted;
    }
    if (wanted.isPresent() && isOneStarting.getAsBoolean()) {
      return Optional.empty();
    }
    if (wanted.isPresent()
        && (asked.isPresent() || running.size() != 1 || NEED_THE_DEFAULT.contains(command))) {
      throw disconnected(wanted.get());
    }
    if (running.size() == 1) {
      return Optional.of(running.get(0));
    }
    throw failure(
        ProfileError.PROFILE_REQUIRED,
        running.size()
            + " browser profiles are connected. Name one with --profile, or save a default with"
            + " `opencli profile use`.");
  }

  private Failure disconnected(String id) {
    return failure(
        ProfileError.PROFILE_DISCONNECTED,
        "The browser profile "
            + Json.write(label(id))
            + " is not connected. Open a window of it, or choose another.");
  }

  private String label(String id) {
    return names.aliasOf(id).orElse(id);
  }

  private Failure failure(ProfileError code, String message) {
    return new Failure(code, message)
        .hint(Hint.opencli("profile", "list"))
        .with("profiles", running.stream().map(this::label).toList());
  }
}
