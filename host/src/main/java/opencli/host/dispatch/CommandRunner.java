package opencli.host.dispatch;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Caller;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Dispatcher;
import opencli.host.command.Gate;
import opencli.host.command.Grammar;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.lease.Sessions;
import opencli.host.port.ChromeError;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Runs each command through the gates and, where it needs one, in its tab's turn. */
public final class CommandRunner implements Dispatcher {
  private static final int MAX_SESSION_NAME = 200;
  private static final int MAX_NESTING = 16;

  private final Catalog catalog;
  private final Grammar grammar;
  private final Sessions sessions;
  private final List<Gate> gates;

  /**
   * @param gates outermost first
   */
  public CommandRunner(Catalog catalog, Grammar grammar, Sessions sessions, List<Gate> gates) {
    this.catalog = catalog;
    this.grammar = grammar;
    this.sessions = sessions;
    this.gates = gates;
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public Reply run(Invocation invocation, Caller caller) {
    Map<Tab, Subscription> turns = new HashMap<>();
    try {
      return run(invocation, caller, null, turns);
    } finally {
      turns.values().forEach(Subscription::close);
    }
  }

  private Reply run(
      Invocation invocation,
      Caller caller,
      @Nullable Running parent,
      Map<Tab, Subscription> turns) {
    invocation.command().check(invocation.args());
    Running call = new Running(invocation, caller, parent, turns);
    try (Subscription busy = markBusy(call)) {
      return pass(call, 0);
    } catch (RuntimeException | StackOverflowError e) {
      throw withEffect(call, Failure.from(e));
    } finally {
      if (parent != null && call.progress.mayHaveActed()) {
        parent.progress.mayHaveActed(true);
      }
    }
  }

  private Reply pass(Running call, int gate) {
    if (gate < gates.size()) {
      return gates.get(gate).around(call, () -> pass(call, gate + 1));
    }
    try {
      return handle(call);
    } catch (RuntimeException e) {
      throw withEffect(call, explain(call, Failure.from(e)));
    }
  }

  private Reply handle(Running call) {
    Command command = call.invocation.command();
    call.progress.checkCancelled();
    if (command.scope() == Command.Scope.PAGE) {
      call.takeTurn().ready(call.progress.phase(Command.DEFAULT_TIMEOUT));
    }
    gates.forEach(gate -> gate.admit(call));
    // Queueing and the owner's approval are not taken out of a default limit.
    call.progress = call.progress.phase(command.timeout());
    Reply reply = command.handler().apply(call);
    if (call.tab != null && reply.text() == null && reply.value() instanceof Fields fields) {
      fields.and("notice", call.tab.takeNotices().orElse(null));
    }
    return reply;
  }

  /** A tab can be found closed before the event that says so has arrived. */
  private Failure explain(Running call, Failure failure) {
    if (failure.is(ChromeError.TAB_GONE) && call.tab != null) {
      sessions.tabClosed(call.tab.id());
      try {
        sessions.live(call.tab.holder());
      } catch (Failure ended) {
        return ended;
      }
    }
    return failure;
  }

  private static Failure withEffect(Running call, Failure failure) {
    boolean acted = call.progress.mayHaveActed();
    if (acted
        || (call.invocation.command().access().writes() && failure.detail("effect").isEmpty())) {
      failure.with("effect", acted ? "unknown" : "none");
    }
    return failure;
  }

  private Subscription markBusy(Running call) {
    String session = call.invocation.session();
    if (session == null) {
      return () -> {};
    }
    if (session.isBlank()
        || session.length() > MAX_SESSION_NAME
        || session.chars().anyMatch(Character::isISOControl)) {
      throw Failure.usage("A session name is 1 to " + MAX_SESSION_NAME + " printable characters.");
    }
    Duration idle =
        call.caller
            .variable("OPENCLI_BROWSER_IDLE_TIMEOUT")
            .map(
                seconds ->
                    Param.Type.COUNT.parse(
                        seconds,
                        () ->
                            Failure.usage(
                                "OPENCLI_BROWSER_IDLE_TIMEOUT must be a whole number of seconds.")))
            .map(Duration::ofSeconds)
            .orElse(Sessions.OWNED_IDLE);
    return sessions.use(session, idle);
  }

  private final class Running implements Call {
    private final Invocation invocation;
    private final Caller caller;
    private final int depth;
    private final Map<Tab, Subscription> turns;
    private Progress progress;
    private @Nullable Tab tab;

    Running(
        Invocation invocation,
        Caller caller,
        @Nullable Running parent,
        Map<Tab, Subscription> turns) {
      this.invocation = invocation;
      this.caller = caller;
      this.turns = turns;
      depth = parent == null ? 0 : parent.depth + 1;
      Optional<Duration> asked = invocation.args().find(Command.TIMEOUT).map(Duration::ofMillis);
      Duration limit = asked.orElse(invocation.command().timeout());
      if (parent != null) {
        progress = parent.progress.nested(limit, asked.isPresent());
      } else {
        progress =
            asked.isPresent()
                ? Progress.byCaller(
                    Comparators.max(Duration.ZERO, limit.minus(caller.waited())),
                    caller.cancellation())
                : Progress.byDefault(limit, caller.cancellation());
      }
    }

    @Override
    public Invocation invocation() {
      return invocation;
    }

    @Override
    public Caller caller() {
      return new GatedCaller(caller, this, gates);
    }

    @Override
    public Progress progress() {
      return progress;
    }

    @Override
    public boolean isNested() {
      return depth > 0;
    }

    @Override
    public Catalog catalog() {
      return catalog;
    }

    @Override
    public Invocation parseStep(String session, List<String> words) {
      return grammar.parseStep(session, words);
    }

    @Override
    public Reply run(Invocation step) {
      if (depth >= MAX_NESTING) {
        throw new Failure(
            CommonError.TOO_LARGE, "Commands are nested more than " + MAX_NESTING + " deep.");
      }
      return CommandRunner.this.run(step, caller, this, turns);
    }

    @Override
    public Tab tab() {
      if (tab == null) {
        tab =
            find(Command.TAB)
                .map(id -> sessions.tab(progress, sessionName(), id))
                .orElseGet(() -> sessions.current(sessionName()));
      }
      return tab;
    }

    @Override
    public Tab takeTurn() {
      Tab wanted = tab();
      if (!turns.containsKey(wanted)) {
        turns.put(
            wanted,
            wanted
                .turns()
                .take(progress.phase(Duration.ofSeconds(20)), invocation.command().name()));
      }
      return wanted;
    }
  }
}
