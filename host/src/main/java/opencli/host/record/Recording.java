package opencli.host.record;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.host.cdp.CdpEvent;
import opencli.host.command.Args;
import opencli.host.command.Command;
import opencli.host.failure.Failure;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.page.PageSignal;
import opencli.host.policy.Permits;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.sitemap.Address;
import opencli.host.tab.PageEvents;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Follows one tab from {@code record start} to {@code record stop}. */
final class Recording {
  static final Duration LONGEST = Duration.ofHours(1);

  private static final Logger LOG = Logger.getLogger(Recording.class.getName());
  private static final PageFunction<Nothing> START =
      new PageFunction<>("startRecording", Nothing.class);
  private static final PageFunction<Nothing> STOP =
      new PageFunction<>("stopRecording", Nothing.class);
  private static final PageSignal<Deed> DEED = new PageSignal<>("recorded", Deed.class);
  private static final PageSignal<Said> SAID = new PageSignal<>("recordedMessage", Said.class);
  private static final CdpEvent<PageEvents.OfFrame> REQUESTED =
      new CdpEvent<>("Page.frameRequestedNavigation", PageEvents.OfFrame.class);
  private static final CdpEvent<Opening> DIALOG_OPENING =
      new CdpEvent<>("Page.javascriptDialogOpening", Opening.class);
  private static final CdpEvent<Closed> DIALOG_CLOSED =
      new CdpEvent<>("Page.javascriptDialogClosed", Closed.class);

  /** What the page saw a person do. */
  private record Deed(
      String command,
      @Nullable Control control,
      @Nullable Control to,
      @Nullable List<String> values,
      @Nullable String button,
      @Nullable String modifiers) {}

  private record Said(String text, boolean live) {}

  private record Opening(String type) {}

  private record Closed(boolean result) {}

  final Tape tape = new Tape();
  final Address start;
  final Optional<String> site;

  /** The options of {@code record start}. */
  volatile Args asked = Args.NONE;

  private final Tab tab;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
  private final AtomicBoolean arming = new AtomicBoolean();
  private final AtomicBoolean listening = new AtomicBoolean(true);

  /** The agent's command that is running. Its input events are not the owner's doing. */
  private volatile @Nullable Move commanded;

  private volatile boolean pageAskedToLeave;
  private volatile String dialog = "";

  /** {@code busy} keeps the session from going idle, which would detach the debugger. */
  Recording(Tab tab, Address start, Optional<String> site, Subscription busy) {
    this.tab = tab;
    this.start = start;
    this.site = site;
    Page page = Page.of(tab);
    Collections.addAll(
        subscriptions,
        busy,
        page.on(DEED, this::saw),
        page.on(SAID, (frame, said) -> heard(said)),
        tab.on(REQUESTED, (session, event) -> pageAskedToLeave |= isMain(event.frameId())),
        tab.on(PageEvents.NAVIGATED, (session, event) -> navigated(event.frame())),
        tab.on(
            PageEvents.NAVIGATED_WITHIN_DOCUMENT,
            (session, event) -> arrived(event.frameId(), event.url())),
        tab.on(PageEvents.STOPPED_LOADING, (session, event) -> rearm()),
        tab.on(DIALOG_OPENING, (session, event) -> dialog = event.type()),
        tab.on(DIALOG_CLOSED, (session, event) -> answered(event.result())));
    CompletableFuture<Void> expiry =
        new CompletableFuture<Void>()
            .completeOnTimeout(null, LONGEST.toSeconds(), TimeUnit.SECONDS);
    subscriptions.add(() -> expiry.cancel(false));
    var unused =
        expiry.thenRun(
            () -> {
              tape.gap("The recording ended after an hour.");
              end();
            });
  }

  /** Starts the listeners in every frame that has none yet. */
  void arm(Progress progress) {
    tab.ready(progress);
    Page.of(tab)
        .inEach(progress, tab.frames().all(progress), START, Map.of("millis", LONGEST.toMillis()));
  }

  /** For a listener, which must not wait: a new document or a new attachment needs arming. */
  void rearm() {
    if (isLive() && arming.compareAndSet(false, true)) {
      Thread thread = new Thread(this::armQuietly, "record");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Also waits for the page's last reports, which it sent before it answers. */
  void stop(Progress progress) {
    try {
      Page.of(tab).inEach(progress, tab.frames().all(progress), STOP, Map.of());
    } catch (Failure unreachable) {
      LOG.log(Level.FINE, "The page's listeners will end by themselves", unreachable);
    }
    end();
  }

  void end() {
    if (listening.getAndSet(false)) {
      subscriptions.forEach(Subscription::close);
    }
  }

  /** False during a hand-over, and on a site that the owner keeps from this session. */
  boolean isLive() {
    return listening.get()
        && tab.withheld().isEmpty()
        && Permits.of(tab).mayRead(tab.frames().main().url());
  }

  /** Until {@link #commandEnded}, what happens in the tab follows from this command. */
  boolean commandBegan(Move move) {
    if (commanded != null) {
      return false;
    }
    commanded = move;
    return true;
  }

  void commandEnded(boolean worked) {
    Move move = commanded;
    if (worked && move != null) {
      tape.add(move);
    }
    commanded = null;
  }

  private void armQuietly() {
    arming.set(false);
    try {
      if (isLive()) {
        arm(Progress.unattended(Command.DEFAULT_TIMEOUT));
      }
    } catch (Failure notNow) {
      LOG.log(Level.FINE, "The next load will arm the recording", notNow);
    }
  }

  private void saw(String frameId, Deed deed) {
    if (commanded != null || !isLive()) {
      return;
    }
    Args args = Args.NONE;
    Control control = deed.control();
    if (control != null && deed.command().equals("keys")) {
      // Keys go to whatever has the focus, which Tab may have moved.
      if (tape.last().filter(last -> last.isOn(control)).isEmpty()) {
        tape.add(new Move("focus", control.into(args, "target", ""), control));
      }
    } else if (control != null) {
      args =
          deed.to() == null
              ? control.into(args, "target", "")
              : deed.to().into(control.into(args, "source", "from-"), "target", "to-");
    }
    if (deed.values() != null) {
      args =
          args.with(
              Map.of("keys", "key", "select", "option").getOrDefault(deed.command(), "value"),
              deed.values());
    }
    args = deed.button() == null ? args : args.with("button", deed.button());
    args = deed.modifiers() == null ? args : args.with("modifiers", deed.modifiers());
    tape.add(new Move(deed.command(), args, control));
  }

  private void heard(Said said) {
    current()
        .filter(move -> said.live() || !move.announced)
        .ifPresent(
            move -> {
              move.message = said.text();
              move.announced = said.live();
            });
  }

  private void navigated(PageEvents.FrameData frame) {
    if (isMain(frame.id())) {
      // The page did not ask for it, so the owner used the address bar or the back button.
      if (!pageAskedToLeave
          && commanded == null
          && isLive()
          && Address.of(frame.address()).isWeb()) {
        tape.add(new Move("open", Args.NONE.with("url", frame.address()), null));
      }
      pageAskedToLeave = false;
      current()
          .ifPresent(
              move -> {
                move.message = "";
                move.announced = false;
              });
      arrived(frame.id(), frame.address());
    }
    rearm();
  }

  private void arrived(String frameId, String url) {
    if (isMain(frameId)) {
      current().ifPresent(move -> move.arrival = Address.of(url));
    }
  }

  private void answered(boolean accepted) {
    // A replay accepts an alert by itself.
    if (isLive() && !dialog.equals("alert")) {
      Args args =
          accepted && dialog.equals("prompt") ? Args.NONE.with("text", List.of()) : Args.NONE;
      Move answer = new Move(accepted ? "dialog accept" : "dialog dismiss", args, null);
      Move cause = commanded;
      if (cause != null) {
        tape.add(cause);
        commanded = answer;
      } else {
        tape.add(answer);
      }
    }
  }

  private Optional<Move> current() {
    return isLive() ? Optional.ofNullable(commanded).or(tape::last) : Optional.empty();
  }

  private boolean isMain(String frameId) {
    return tab.frames().main().id().equals(frameId);
  }
}
