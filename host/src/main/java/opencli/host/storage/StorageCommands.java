package opencli.host.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.logs.Again;
import opencli.host.network.NetworkError;
import opencli.host.network.TabSite;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import org.jspecify.annotations.Nullable;

/** {@code storage}: the local and session storage of the page's origin. */
public final class StorageCommands {
  private static final String KIND = "storage";
  private static final PageFunction<Stored> READ = new PageFunction<>("readStorage", Stored.class);
  private static final PageFunction<Stored> WRITE =
      PageFunction.writing("writeStorage", Stored.class);

  private static final Param<String> KEY = Param.positional("key", "The item's key.");
  private static final Param<String> AREA =
      Param.option("area", Param.Type.oneOf("local", "session"), "Which storage.").orElse("local");
  private static final Param<Integer> LIMIT =
      Param.option("limit", Param.Type.COUNT, "How many items; 0 for all.").orElse(200);

  private static final int VALUE_IN_LIST = 500;

  private record Stored(Map<String, String> items, @Nullable String failure) {}

  private record Export(
      @Nullable String origin,
      @Nullable Map<String, String> local,
      @Nullable Map<String, String> session) {}

  private final CredentialFiles files;

  public StorageCommands(CredentialFiles files) {
    this.files = files;
  }

  public List<Command> all() {
    return List.of(
        Command.named("storage list", Scope.PAGE, Access.READ_CREDENTIALS)
            .summary("List the page's stored items, with their values masked.")
            .params(AREA, LIMIT)
            .runs(StorageCommands::list),
        Command.named("storage get", Scope.PAGE, Access.READ_CREDENTIALS)
            .summary("Show one stored item.")
            .example("storage get draft --reveal")
            .params(KEY, AREA)
            .runs(
                call -> Reply.json(describe(call, call.get(KEY), named(call), Integer.MAX_VALUE))),
        Command.named("storage set", Scope.PAGE, Access.WRITE_CREDENTIALS)
            .summary("Store an item for the page's origin.")
            .example("storage set theme dark")
            .params(KEY)
            .params(Values.PARAMS)
            .params(AREA)
            .runs(StorageCommands::set),
        Command.named("storage clear", Scope.PAGE, Access.WRITE_CREDENTIALS)
            .summary("Remove the item with this key, or all of the page's origin.")
            .example("storage clear draft")
            .params(KEY.optional(), AREA)
            .runs(StorageCommands::clear),
        Command.named("storage export", Scope.PAGE, Access.READ_CREDENTIALS)
            .summary(
                "Save the page's local and session storage, values and all, in the state folder.")
            .params(CredentialFiles.FILE, CredentialFiles.UNSAFE)
            .runs(this::export),
        Command.named("storage import", Scope.PAGE, Access.WRITE_CREDENTIALS)
            .summary("Store the items of an export that was made on the same origin.")
            .params(CredentialFiles.FILE, CredentialFiles.UNSAFE)
            .runs(this::importFile));
  }

  private static Reply list(Call call) {
    Map<String, String> items = new TreeMap<>(read(call, call.get(AREA)));
    List<Fields> shown =
        items.entrySet().stream()
            .limit(call.get(LIMIT) == 0 ? items.size() : call.get(LIMIT))
            .map(item -> describe(call, item.getKey(), item.getValue(), VALUE_IN_LIST))
            .toList();
    return Reply.json(
        Fields.of("origin", origin(call))
            .and("area", call.get(AREA))
            .and("count", items.size())
            .and("more", shown.size() < items.size() ? Again.with(call, LIMIT, "0") : null)
            .and("items", shown));
  }

  private static Reply set(Call call) {
    String value = Values.given(call);
    write(call, Map.of(call.get(AREA), Map.of(call.get(KEY), value)));
    return Reply.json(Fields.of("set", true).and("key", call.get(KEY)).and("size", value.length()));
  }

  private static Reply clear(Call call) {
    Map<String, String> items =
        call.has(KEY) ? Map.of(call.get(KEY), named(call)) : read(call, call.get(AREA));
    ObjectNode removed = Json.MAPPER.createObjectNode();
    items.keySet().forEach(removed::putNull);
    write(call, Map.of(call.get(AREA), removed));
    return Reply.json(Fields.of("cleared", items.size()).and("area", call.get(AREA)));
  }

  private Reply export(Call call) {
    String origin = origin(call);
    Map<String, String> local = read(call, "local");
    Map<String, String> session = read(call, "session");
    Path file =
        files.write(
            call,
            KIND,
            origin,
            Fields.of("origin", origin).and("local", local).and("session", session));
    return Reply.json(
        Fields.of("exported", local.size() + session.size()).and("path", file.toString()));
  }

  private Reply importFile(Call call) {
    Export export = files.read(call, KIND, origin(call), Export.class);
    if (export.origin() == null) {
      throw CredentialFiles.invalid("The file", KIND);
    }
    if (!export.origin().equals(origin(call))) {
      throw new Failure(
          NetworkError.OTHER_SITE,
          "The file holds the storage of "
              + export.origin()
              + ", and the tab is on "
              + origin(call)
              + ".");
    }
    Map<String, String> local = Objects.requireNonNullElse(export.local(), Map.of());
    Map<String, String> session = Objects.requireNonNullElse(export.session(), Map.of());
    write(call, Map.of("local", local, "session", session));
    return Reply.json(Fields.of("imported", local.size() + session.size()));
  }

  private static Fields describe(Call call, String key, String value, int max) {
    String shown = Values.shown(call, value);
    return Fields.of("key", key)
        .and("value", Ascii.truncate(shown, max, ""))
        .flag("truncated", shown.length() > max)
        .and("size", value.length());
  }

  private static String named(Call call) {
    String value = read(call, call.get(AREA)).get(call.get(KEY));
    if (value == null) {
      throw new Failure(
              StorageError.STORAGE_KEY_NOT_FOUND,
              "The page's "
                  + call.get(AREA)
                  + " storage has no key "
                  + Json.write(call.get(KEY))
                  + ".")
          .hint(call.hint("storage", "list", "--area", call.get(AREA)));
    }
    return value;
  }

  private static Map<String, String> read(Call call, String area) {
    return inPage(call, READ, Fields.of("area", area));
  }

  private static void write(Call call, Map<String, Object> changes) {
    inPage(call, WRITE, Fields.of("changes", changes));
  }

  @CanIgnoreReturnValue
  private static Map<String, String> inPage(Call call, PageFunction<Stored> function, Fields args) {
    Stored stored =
        Page.of(call.tab()).call(call.progress(), function, args.and("origin", origin(call)));
    if (stored.failure() != null) {
      call.progress().mayHaveActed(false);
      throw new Failure(
          StorageError.STORAGE_REFUSED,
          "The page's storage refused, and is unchanged. " + stored.failure());
    }
    return stored.items();
  }

  private static String origin(Call call) {
    return TabSite.Address.of(call.tab()).origin();
  }
}
