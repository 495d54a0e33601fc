package opencli.installer.launch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.profile.ProfileNames;
import opencli.installer.machine.Brand;
import opencli.installer.machine.Machine;

/** {@code launch} and its {@code list}, {@code stop} and {@code rm}. */
public final class LaunchCommands {
  private static final String DEFAULT_NAME = "isolated";
  private static final Param.Type<String> NAME_TYPE =
      new Param.Type<>(
          "string",
          "up to 40 letters, digits, - and _",
          List.of(),
          word ->
              Optional.of(word.toLowerCase(Locale.ROOT))
                  .filter(BrowserFolder.NAME.asMatchPredicate()));
  private static final Param<String> NAME =
      Param.option("name", NAME_TYPE, "The profile's name, also for --profile.")
          .orElse(DEFAULT_NAME);
  private static final Param<String> WHICH =
      Param.positional("browser-name", NAME_TYPE, "The name that it was launched with.")
          .unless(List.of(NAME));
  private static final Param<String> URL = Param.positional("url", "A page to open.").optional();
  private static final Param<Boolean> HEADLESS = Param.flag("headless", "Show no window.");
  private static final Param<String> BROWSER =
      Param.option(
          "browser",
          Param.Type.oneOf(Brand.ids()),
          "The browser to use, rather than the first found.");
  private static final Param<String> EXECUTABLE =
      Param.option("executable", "The browser's program, if it is in an unusual place.");
  private static final Param<String> ARG =
      Param.option("arg", "A switch for the browser, as in --arg=--lang=de.").repeated();

  private final Machine machine;

  private LaunchCommands(Machine machine) {
    this.machine = machine;
  }

  public static List<Command> of(Machine machine) {
    LaunchCommands commands = new LaunchCommands(machine);
    return List.of(
        Command.named("launch", Scope.CLIENT, Access.MANAGE)
            .summary(
                "Start a browser on a separate profile that is kept, with the extension loaded.")
            .example("launch --name work https://example.com")
            .params(URL, NAME, HEADLESS, BROWSER, EXECUTABLE, ARG)
            .runs(commands::launch),
        Command.named("launch list", Scope.CLIENT, Access.MANAGE)
            .summary("List the profiles that launch has made, and which are running.")
            .runs(call -> commands.list()),
        Command.named("launch stop", Scope.CLIENT, Access.MANAGE)
            .summary("Quit a launched browser. Its profile is kept.")
            .example("launch stop work")
            .params(WHICH.optional(), NAME)
            .runs(commands::stop),
        Command.named("launch rm", Scope.CLIENT, Access.MANAGE)
            .summary("Delete a launched browser's profile, with its cookies and history.")
            .example("launch rm work")
            .params(WHICH, NAME)
            .runs(commands::remove));
  }

  private Reply launch(Call call) {
    BrowserFolder folder = new BrowserFolder(machine.home(), call.get(NAME));
    String id =
        folder.locked(
            () -> new LaunchedBrowser(machine, folder).start(call.progress(), order(call, folder)));
    String profile = nameProfile(id, folder.name());
    String next = Hint.opencli("--profile", profile, "tabs");
    return Reply.text(
        "The browser " + folder.name() + " is running and connected. Try: " + next,
        describe(folder).and("profile", profile).and("hint", next));
  }

  private LaunchedBrowser.Order order(Call call, BrowserFolder folder) {
    boolean headless = call.has(HEADLESS);
    Optional<LastRun> last = folder.lastRun();
    Optional<LastRun> current = last.filter(run -> run.process().isPresent());
    if (current.filter(run -> run.headless() != headless).isPresent()) {
      throw running(folder, headless ? " with a window." : " headless.");
    }

    if (!headless && !machine.hasDisplay()) {
      throw new Failure(LaunchError.LAUNCH_FAILED, "There is no display to show a window on.")
          .hint(Hint.opencli("launch", "--name", folder.name(), "--headless"));
    }
    // A profile stays with the browser that made it, as another could not read its cookies.
    Path executable =
        call.find(EXECUTABLE)
            .map(program -> Executables.named(machine, program))
            .or(
                () ->
                    call.find(BROWSER)
                        .map(id -> Executables.find(machine, List.of(Brand.withId(id)))))
            .or(() -> last.map(run -> Path.of(run.executable())).filter(Files::isExecutable))
            .orElseGet(() -> Executables.find(machine, List.of(Brand.values())));
    return new LaunchedBrowser.Order(executable, headless, call.all(ARG), call.find(URL));
  }

  /** Returns what to call it. A name that the user gave to another profile is not taken away. */
  private String nameProfile(String id, String wanted) {
    ProfileNames names = ProfileNames.load(machine.home());
    if (names.aliasOf(id).isPresent() || names.aliases().containsKey(wanted)) {
      return names.aliasOf(id).orElse(id);
    }
    names.withAlias(id, wanted).save(machine.home());
    return wanted;
  }

  private Reply list() {
    List<BrowserFolder> folders = BrowserFolder.all(machine.home());
    String text =
        folders.stream()
            .map(
                folder ->
                    folder.name() + (folder.process().isPresent() ? "  running" : "  stopped"))
            .collect(Collectors.joining("\n"));
    return Reply.text(
        folders.isEmpty() ? "No browser has been launched." : text,
        folders.stream().map(LaunchCommands::describe).toList());
  }

  private Reply stop(Call call) {
    BrowserFolder folder = existing(call);
    boolean ran = new LaunchedBrowser(machine, folder).stop(call.progress());
    return Reply.text(
        ran ? "Stopped " + folder.name() + "." : folder.name() + " was not running.",
        describe(folder));
  }

  private Reply remove(Call call) {
    BrowserFolder folder = existing(call);
    return folder.locked(
        () -> {
          if (folder.process().isPresent()) {
            throw running(folder, ".");
          }
          folder.lastRun().map(LastRun::profile).ifPresent(this::forgetProfile);
          folder.delete();
          return Reply.text("Deleted " + folder.name() + ".", Fields.of("deleted", folder.name()));
        });
  }

  private void forgetProfile(String id) {
    ProfileNames names = ProfileNames.load(machine.home());
    Map<String, String> aliases = new HashMap<>(names.aliases());
    aliases.values().remove(id);
    String preferred = id.equals(names.defaultProfile()) ? null : names.defaultProfile();
    new ProfileNames(names.version(), aliases, preferred).save(machine.home());
  }

  private BrowserFolder existing(Call call) {
    BrowserFolder folder =
        new BrowserFolder(machine.home(), call.find(WHICH).orElse(call.get(NAME)));
    if (!folder.exists()) {
      throw new Failure(
              LaunchError.LAUNCH_NOT_FOUND, "No browser was launched as " + folder.name() + ".")
          .hint(Hint.opencli("launch", "list"));
    }
    return folder;
  }

  private static Failure running(BrowserFolder folder, String how) {
    return new Failure(
            LaunchError.BROWSER_RUNNING, "The browser " + folder.name() + " is running" + how)
        .hint(Hint.opencli("launch", "stop", folder.name()));
  }

  private static Fields describe(BrowserFolder folder) {
    Optional<ProcessHandle> process = folder.process();
    return Fields.of("name", folder.name())
        .and("running", process.isPresent())
        .and("pid", process.map(ProcessHandle::pid).orElse(null))
        .and("executable", folder.lastRun().map(LastRun::executable).orElse(null))
        .and("userDataDir", folder.userDataDir().toString());
  }
}
