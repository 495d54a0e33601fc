package opencli.cli.hosts;

import static opencli.host.command.Command.Access.MANAGE;
import static opencli.host.command.Command.Scope.ANYWHERE;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.ProfileError;
import opencli.host.profile.ProfileNames;
import opencli.host.server.HostStatus;
import org.jspecify.annotations.Nullable;

/** Lists and names the browser profiles, and saves a default among them. */
public record ProfileCommands(Home home) {
  private static final Param<String> PROFILE = Param.positional("name", "A profile's id or alias.");
  private static final Param<String> ALIAS =
      Param.positional(
          "alias",
          new Param.Type<>(
              "string",
              "up to 64 characters, and neither blank nor starting with a dash",
              List.of(),
              word ->
                  Optional.of(word.strip())
                      .filter(alias -> alias.matches("[^-\\p{Cc}]\\P{Cc}{0,63}"))),
          "Its new alias, which replaces any other.");

  private record Row(
      String id,
      @Nullable String alias,
      @JsonProperty("default") boolean isDefault,
      boolean connected,
      @Nullable String version,
      @Nullable String browser) {}

  public List<Command> all() {
    return List.of(
        Command.named("profile list", ANYWHERE, MANAGE)
            .summary("List the browser profiles that are connected or saved.")
            .runs(call -> list()),
        Command.named("profile use", ANYWHERE, MANAGE)
            .summary("Save the profile that commands use when --profile is not given.")
            .example("profile use work")
            .params(PROFILE)
            .runs(this::use),
        Command.named("profile rename", ANYWHERE, MANAGE)
            .summary("Give a profile an alias.")
            .example("profile rename k3v9x2ab work")
            .params(PROFILE, ALIAS)
            .runs(this::rename));
  }

  private Reply list() {
    ProfileNames names = ProfileNames.load(home);
    Map<String, Row> rows = new LinkedHashMap<>();
    new Hosts(home)
        .live()
        .forEach(host -> rows.put(host.profile(), row(names, host.profile(), host)));
    saved(names).forEach(id -> rows.putIfAbsent(id, row(names, id, null)));
    String connected = lines(rows.values(), true);
    String away = lines(rows.values(), false);
    return Reply.text(
        (connected.isEmpty()
                ? "No Browser Bridge profiles are connected.\n"
                : "Connected Browser Bridge profiles\n\n" + connected)
            + (away.isEmpty() ? "" : "\nDisconnected saved profiles:\n" + away),
        Fields.of("profiles", rows.values()));
  }

  private static Row row(ProfileNames names, String id, @Nullable HostStatus host) {
    return new Row(
        id,
        names.aliasOf(id).orElse(null),
        id.equals(names.defaultProfile()),
        host != null,
        host == null ? null : host.extensionVersion(),
        host == null ? null : host.browser());
  }

  private static String lines(Collection<Row> rows, boolean connected) {
    return rows.stream()
        .filter(row -> row.connected() == connected)
        .map(
            row ->
                "  "
                    + row.id()
                    + (row.alias() == null ? "" : " " + row.alias())
                    + state(row)
                    + "\n")
        .collect(Collectors.joining());
  }

  private static String state(Row row) {
    if (row.connected()) {
      return (row.isDefault() ? " default" : "") + " — connected v" + row.version();
    }
    return row.isDefault() ? " — default, not connected" : " — not connected";
  }

  private Reply use(Call call) {
    ProfileNames names = ProfileNames.load(home);
    String id = known(names, call.get(PROFILE));
    names.withDefault(id).save(home);
    return Reply.text("Default Browser Bridge profile: " + id, Fields.of("default", id));
  }

  private Reply rename(Call call) {
    ProfileNames names = ProfileNames.load(home);
    String id = known(names, call.get(PROFILE));
    String alias = call.get(ALIAS);
    String holder = names.resolve(alias);
    // An alias of a profile that is away may move: a reinstalled extension has a new id.
    if (!holder.equals(id) && running().anyMatch(holder::equals)) {
      throw new Failure(
              ProfileError.PROFILE_NAME_TAKEN,
              Json.write(alias) + " already names the connected profile " + holder + ".")
          .hint(Hint.opencli("profile", "list"));
    }
    names.withAlias(id, alias).save(home);
    return Reply.text(
        "Profile " + id + " is now aliased as " + alias + ".",
        Fields.of("id", id).and("alias", alias));
  }

  private String known(ProfileNames names, String name) {
    String id = names.resolve(name);
    if (Stream.concat(running(), saved(names)).noneMatch(id::equals)) {
      throw new Failure(
              ProfileError.PROFILE_NOT_FOUND,
              "No connected or saved profile is called " + Json.write(name) + ".")
          .hint(Hint.opencli("profile", "list"));
    }
    return id;
  }

  private Stream<String> running() {
    return new Endpoints(home).expected().stream().map(Endpoint::profile);
  }

  private static Stream<String> saved(ProfileNames names) {
    return Stream.concat(
        names.aliases().values().stream(), Stream.ofNullable(names.defaultProfile()));
  }
}
