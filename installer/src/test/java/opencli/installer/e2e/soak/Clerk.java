package opencli.installer.e2e.soak;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import opencli.host.json.Json;
import opencli.installer.e2e.soak.Ledger.Claim;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;

/** One session, which reads and writes at random and recovers as its errors tell it to. */
final class Clerk {
  static final Duration TIMEOUT = Duration.ofSeconds(3);
  private static final int MAX_FAILURES_IN_A_ROW = 25;
  private static final Set<String> TAB_LOST =
      Set.of("bound_tab_gone", "no_session", "tab_gone", "bound_tab_not_found");

  private final int number;
  private final Agent agent;
  private final Soak soak;
  private final Random random;
  private final AtomicBoolean interruptNext = new AtomicBoolean();
  private volatile String tabName = "";
  private boolean holdsTab;
  private String lastError = "";
  private String state = "";
  private int failuresInARow;
  private int tabsOpened;
  private int writes;
  private int clicks;

  Clerk(int number, Soak soak, long seed) {
    this.number = number;
    this.soak = soak;
    agent = new Agent(soak.owner.terminal(), "clerk" + number);
    random = new Random(seed);
  }

  void work() {
    while (soak.hasCommandsLeft() && failuresInARow < MAX_FAILURES_IN_A_ROW) {
      if (!holdsTab) {
        takeTab();
      } else if (lastError.equals("javascript_dialog_open")) {
        run("dialog", "dismiss");
      } else if (lastError.equals("tab_crashed") || lastError.equals("page_unresponsive")) {
        run("reload");
      } else if (lastError.equals("bound_tab_not_debuggable")) {
        run("open", url());
      } else {
        step();
      }
    }
    if (failuresInARow >= MAX_FAILURES_IN_A_ROW) {
      soak.ledger.violation(agent.session() + " could not recover from " + lastError);
    }
  }

  /** Releases the session. A tab that the owner opened is the owner's to close. */
  void leave() {
    Eventually.passes(() -> agent.ok("close"));
    if (isBound()) {
      tab().ifPresent(OwnerTab::close);
    }
  }

  Optional<OwnerTab> tab() {
    String mark = "?tab=" + tabName + "&";
    return soak.owner
        .cdp("Target.getTargets", Map.of())
        .path("targetInfos")
        .valueStream()
        .filter(
            target ->
                target.path("type").asText().equals("page")
                    && target.path("url").asText().contains(mark))
        .map(target -> new OwnerTab(soak.owner, target.path("targetId").asText()))
        .findFirst();
  }

  void interruptNextCommand() {
    interruptNext.set(true);
  }

  private boolean isBound() {
    return number % 2 == 0;
  }

  private void takeTab() {
    if (run("close").status() != 0) {
      return;
    }
    if (isBound()) {
      tab().ifPresent(OwnerTab::close);
    }
    state = "";
    tabName = agent.session() + "-" + ++tabsOpened;
    Finished taken =
        isBound() ? run("bind", "--tab", openAsOwner().targetId()) : run("open", url());
    holdsTab = taken.status() == 0;
  }

  private OwnerTab openAsOwner() {
    String name = tabName;
    // Faults find a tab by its name, and must leave this one alone until it has loaded.
    tabName = "";
    OwnerTab opened = soak.owner.open(soak.desk.url(agent.session(), name));
    tabName = name;
    return opened;
  }

  private void step() {
    int roll = random.nextInt(100);
    String key = agent.session() + "w" + ++writes;
    if (roll < 40) {
      click(roll);
    } else if (roll < 52) {
      write(key, "fill", "--label", "Note", key);
    } else if (roll < 62) {
      write(key, "eval", "save('" + key + "')");
    } else if (roll < 80) {
      Finished title = run("get", "title");
      if (title.status() == 0
          && title.out().matches("(?s)(clerk|bystander).*")
          && !title.ok().equals(tabName)) {
        soak.ledger.violation("read a wrong tab, not " + tabName + ": " + title);
      }
    } else if (roll < 92) {
      Finished shown = run("state");
      state = shown.status() == 0 ? shown.out() : "";
    } else if (roll < 96) {
      run("wait", "selector", "#note");
    } else if (roll < 99) {
      run("open", url());
    } else if (!isBound()) {
      holdsTab = false;
    }
  }

  /** The buttons take turns, so that a click which lands late is not taken for the next. */
  private void click(int roll) {
    String button = Desk.button(number * Desk.BUTTONS_EACH + clicks++ % Desk.BUTTONS_EACH);
    if (roll < 12 && state.contains(button)) {
      write(button, "click", Agent.refIn(state, button));
    } else if (roll < 24) {
      write(button, "click", "--role", "button", "--name", "Send " + button);
    } else {
      write(button, "click", "#" + button);
    }
  }

  private void write(String key, String... words) {
    Ledger.Write write = soak.ledger.expect(key, tabName);
    Finished finished = run(words);
    // An interrupted client may end before it has anything to say.
    boolean unknown =
        finished.out().contains("\"effect\":\"unknown\"")
            || (finished.status() > 2 && !finished.out().contains("\"effect\":\"none\""));
    write.answered(
        finished.status() == 0 ? Claim.DONE : unknown ? Claim.UNKNOWN : Claim.NOT_DONE, finished);
  }

  @CanIgnoreReturnValue
  private Finished run(String... words) {
    Stream<String> deadline = Stream.of("--timeout", String.valueOf(TIMEOUT.toMillis()));
    boolean interrupted = interruptNext.getAndSet(false);
    Instant began = Instant.now();
    Running running = agent.start(Stream.concat(Stream.of(words), deadline).toArray(String[]::new));
    if (interrupted) {
      Io.run(() -> Thread.sleep(random.nextInt(40)));
      running.interrupt();
    }
    Finished finished = running.finish();
    soak.finished(finished, began);
    noteOutcome(finished, interrupted);
    return finished;
  }

  private void noteOutcome(Finished finished, boolean interrupted) {
    // A host that is killed may have sent its output and not yet its status.
    String last = finished.out().lines().reduce("", (earlier, later) -> later);
    boolean coded = last.startsWith("{\"error\"");
    lastError =
        finished.status() == 0
            ? ""
            : coded
                ? Io.get(() -> Json.MAPPER.readTree(last)).at("/error/code").asText()
                : "interrupted";
    failuresInARow = lastError.isEmpty() ? 0 : failuresInARow + 1;
    holdsTab &= !TAB_LOST.contains(lastError);
    if (lastError.isEmpty()) {
      soak.ledger.count("replies ok");
    } else {
      soak.ledger.failed(lastError, finished);
    }
    if (Set.of("internal_error", "browser_error", "usage_error").contains(lastError)
        || (lastError.equals("interrupted") && !interrupted)) {
      soak.ledger.violation("no proper error: " + finished);
    }
  }

  private String url() {
    return soak.desk.url(agent.session() + (random.nextBoolean() ? "" : "b"), tabName);
  }
}
