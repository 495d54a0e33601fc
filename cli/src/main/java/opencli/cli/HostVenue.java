package opencli.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import opencli.host.command.Caller;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.ProfileChoice;
import opencli.host.profile.ProfileError;
import opencli.host.profile.ProfileNames;
import opencli.host.server.Outcome;

/** A host runs the commands of its own profile, and points the way for the rest. */
public record HostVenue(Home home, Supplier<String> profile) implements Venue {
  @Override
  public Optional<Outcome> divert(Invocation invocation, Caller caller) {
    Command command = invocation.command();
    return switch (command.scope()) {
      case CLIENT -> Optional.of(new Outcome.HandBack());
      case ANYWHERE -> Optional.empty();
      default -> toProfile(command.name(), caller.variable(ProfileChoice.VARIABLE));
    };
  }

  @Override
  public void confirmProfile(Caller caller) {
    Optional<String> asked = caller.variable(ProfileChoice.VARIABLE);
    if (asked.isPresent() && !ProfileNames.load(home).resolve(asked.get()).equals(profile.get())) {
      throw new Failure(
          ProfileError.PROFILE_DISCONNECTED,
          "This host serves the profile "
              + profile.get()
              + ", not "
              + Json.write(asked.get())
              + ".");
    }
  }

  private Optional<Outcome> toProfile(String command, Optional<String> asked) {
    Endpoints endpoints = new Endpoints(home);
    List<String> running =
        Stream.concat(
                Stream.of(profile.get()), endpoints.expected().stream().map(Endpoint::profile))
            .distinct()
            .toList();
    ProfileNames names = ProfileNames.load(home);
    boolean wantsAnother =
        asked
            .map(names::resolve)
            .or(() -> Optional.ofNullable(names.defaultProfile()))
            .filter(id -> !running.contains(id))
            .isPresent();
    if (wantsAnother && endpoints.isOneStarting()) {
      return Optional.of(new Outcome.HandBack());
    }
    String chosen = new ProfileChoice(names, running).choose(asked, command);
    return chosen.equals(profile.get())
        ? Optional.empty()
        : Optional.of(new Outcome.Redirect(chosen));
  }
}
