package opencli.installer.install;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.installer.machine.Brand;
import opencli.installer.machine.Machine;

/** {@code install} and {@code uninstall}. */
public final class InstallCommands {
  private static final Param<String> BROWSER =
      Param.option("browser", Param.Type.oneOf(Brand.ids()), "Only this browser.").repeated();
  private static final Param<Path> USER_DATA_DIR =
      Param.option(
              "user-data-dir",
              new Param.Type<>(
                  "string",
                  "a folder",
                  List.of(),
                  word -> Optional.of(word).filter(w -> !w.isBlank()).map(Path::of)),
              "Only a browser that is started with this --user-data-dir, which need not exist yet.")
          .repeated();
  private static final Param<String> EXTENSION_ID =
      Param.option(
              "extension-id",
              new Param.Type<>(
                  "string",
                  "32 letters from a to p",
                  List.of(),
                  word -> Optional.of(word).filter(w -> w.matches("[a-p]{32}"))),
              "Also trust the extension under this id, as when it came from a store.")
          .repeated();

  private final Machine machine;
  private final Installation installation;

  private InstallCommands(Machine machine) {
    this.machine = machine;
    this.installation = new Installation(machine);
  }

  public static List<Command> of(Machine machine) {
    InstallCommands commands = new InstallCommands(machine);
    return List.of(
        Command.named("install", Scope.CLIENT, Access.MANAGE)
            .summary("Tell Chrome, Chromium, Edge and Brave how to start the host.")
            .params(BROWSER, USER_DATA_DIR, EXTENSION_ID)
            .runs(commands::install),
        Command.named("uninstall", Scope.CLIENT, Access.MANAGE)
            .summary("Undo install. Your sitemaps, settings and browser profiles stay.")
            .params(BROWSER, USER_DATA_DIR)
            .runs(commands::uninstall));
  }

  /** The one step that only the owner can take. */
  public static String howToLoadExtension(Machine machine) {
    return "Open chrome://extensions, turn on Developer mode, press \"Load unpacked\" and choose "
        + machine.extension();
  }

  private Reply install(Call call) {
    List<Registration> places = chosen(call).orElse(Registration.everyBrowser(machine));
    installation.add(places, call.all(EXTENSION_ID));
    List<String> confined = call.has(USER_DATA_DIR) ? List.of() : Brand.confinedCopies(machine);
    List<String> lines = new ArrayList<>();
    lines.add("Registered the host for " + Registration.labels(places) + ".");
    confined.forEach(copy -> lines.add(Brand.unsupported(copy)));
    lines.add("1. " + howToLoadExtension(machine));
    lines.add("2. Run: opencli doctor");
    return Reply.text(
        String.join("\n", lines),
        Fields.of("installed", places)
            .and("extension", machine.extension().toString())
            .and("unsupported", confined.isEmpty() ? null : confined));
  }

  private Reply uninstall(Call call) {
    List<Registration> everywhere = new ArrayList<>(installation.recorded());
    everywhere.addAll(Registration.everyBrowser(machine));
    List<Registration> removed = installation.remove(chosen(call).orElse(everywhere));
    String text =
        removed.isEmpty()
            ? "The host was not registered."
            : "Removed the host for %s.\nRemove the extension at chrome://extensions. Your files stay in %s"
                .formatted(Registration.labels(removed), machine.home().root());
    return Reply.text(text, Fields.of("removed", removed));
  }

  private Optional<List<Registration>> chosen(Call call) {
    List<Registration> places = new ArrayList<>();
    call.all(BROWSER).forEach(id -> places.addAll(Registration.of(machine, Brand.withId(id))));
    call.all(USER_DATA_DIR).forEach(folder -> places.addAll(Registration.of(machine, folder)));
    return places.isEmpty() ? Optional.empty() : Optional.of(places.stream().distinct().toList());
  }
}
