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
import opencli.host.server.ServerError;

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
  public void admit(Invocation invocation, Caller caller) {
    if (invocation.command().scope() == Command.Scope.CLIENT) {
      throw new Failure(
          ServerError.CLIENT_ONLY,
          "`" + invocation.command().name() + "` runs only from a command line.");
    }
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
    Optional<String> chosen =
        new ProfileChoice(ProfileNames.load(home), running, endpoints::isOneStarting)
            .choose(asked, command);
    if (chosen.isEmpty()) {
      return Optional.of(new Outcome.HandBack());
    }
    return chosen.filter(id -> !id.equals(profile.get())).map(Outcome.Redirect::new);
  }
}
