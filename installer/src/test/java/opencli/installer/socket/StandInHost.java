package opencli.installer.socket;

import static opencli.host.command.Command.Access.MANAGE;
import static opencli.host.command.Command.Scope.PROFILE;

import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opencli.cli.HostVenue;
import opencli.cli.Shell;
import opencli.cli.grammar.CommandGrammar;
import opencli.host.Engine;
import opencli.host.command.Call;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Dispatcher;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.port.Transport;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.Secrets;
import opencli.host.server.HostServer;
import opencli.host.server.HostStatus;
import opencli.installer.e2e.stage.Io;

/** The real server, grammar and output, with commands that need no browser. */
final class StandInHost implements HostServer.Control, AutoCloseable {
  private static final Param<String> WORDS =
      Param.positional("words", "Words.").optional().repeated();
  private static final Param<String> WORD = Param.positional("word", "A word.");
  private static final Param<Integer> SIZE = Param.positional("size", Param.Type.COUNT, "A size.");
  private static final Param<String> NOTE = Param.option("note", "Text.");

  /** Held, since the JDK forgets the level of a logger that nobody refers to. */
  private static final Logger JETTY_LOG = Logger.getLogger("org.eclipse.jetty");

  final AtomicInteger started = new AtomicInteger();
  final AtomicInteger cancelled = new AtomicInteger();
  final Endpoint endpoint;
  private final HostServer server;

  StandInHost(Home home, String profile) {
    JETTY_LOG.setLevel(Level.WARNING);
    Catalog catalog = new Catalog(commands(profile));
    CommandGrammar grammar = new CommandGrammar(catalog);
    Dispatcher dispatcher = new Engine(Transport.none(), home).dispatcher(catalog, grammar);
    Secrets secrets = Secrets.random();
    server =
        new HostServer(
            secrets, new Shell(grammar, dispatcher, new HostVenue(home, () -> profile)), this);
    long pid = ProcessHandle.current().pid();
    endpoint = new Endpoint(profile, Io.get(server::listen), pid, pid, secrets);
    new Endpoints(home).publish(endpoint);
  }

  static String digest(byte[] content) {
    return content.length + " " + Hashing.sha256().hashBytes(content);
  }

  static String lines(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> "line é " + n + "\n")
        .collect(Collectors.joining());
  }

  private List<Command> commands(String profile) {
    return List.of(
        command(
            "echo",
            call ->
                Reply.json(
                    Fields.of("words", call.all(WORDS)).and("note", call.find(NOTE).orElse(null))),
            WORDS,
            NOTE),
        command("say", call -> text(call.get(WORD)), WORD),
        command("tabs", call -> text(profile)),
        command(
            "variable", call -> text(call.caller().variable(call.get(WORD)).orElse("unset")), WORD),
        command("limit", call -> text(call.progress().timeout().message())),
        command("stdin", call -> text(digest(call.caller().stdin(call.progress())))),
        command("lines", call -> text(lines(call.get(SIZE))), SIZE),
        command(
            "cat",
            call -> text(digest(call.caller().files().read(call.progress(), call.get(WORD)))),
            WORD),
        command(
            "save",
            call ->
                text(
                    call.caller()
                        .files()
                        .write(call.progress(), call.get(WORD), new byte[] {0, -1, 7})),
            WORD),
        command(
            "pry", call -> text(digest(call.caller().files().read(call.progress(), "~/private")))),
        command(
            "scribble",
            call -> text(call.caller().files().write(call.progress(), "~/private", new byte[1]))),
        command("stream", this::stream, SIZE),
        command("hang", this::hang),
        command("crash", call -> text("".substring(1))));
  }

  private Reply stream(Call call) {
    try {
      for (int n = 0; ; n++) {
        call.caller().emit(Fields.of("n", n).and("pad", "x".repeat(call.get(SIZE))));
        call.progress().pause(Duration.ofMillis(5));
      }
    } finally {
      cancelled.incrementAndGet();
    }
  }

  private Reply hang(Call call) {
    started.incrementAndGet();
    call.caller().status("hanging");
    call.caller().emit("waiting");
    try {
      call.progress().pause(Duration.ofMinutes(1));
      return text("never cancelled");
    } catch (Failure stopped) {
      cancelled.incrementAndGet();
      return text("kept so far");
    }
  }

  private static Command command(String name, Function<Call, Reply> handler, Param<?>... params) {
    return Command.named(name, PROFILE, MANAGE)
        .params(params)
        .timeout(Duration.ofMinutes(1))
        .runs(handler);
  }

  private static Reply text(String text) {
    return Reply.text(text, Fields.of("text", text));
  }

  @Override
  public HostStatus status() {
    return new HostStatus(
        endpoint.profile(),
        "1",
        "1",
        "none",
        endpoint.pid(),
        endpoint.browserPid(),
        endpoint.port(),
        0,
        0,
        "");
  }

  @Override
  public void restart() {
    throw new AssertionError("Nothing may restart this host");
  }

  @Override
  public void stop() {
    throw new AssertionError("Nothing may stop this host");
  }

  /** As a crash does: the record stays. */
  @Override
  public void close() {
    server.close();
  }
}
