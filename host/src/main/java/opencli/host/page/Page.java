package opencli.host.page;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.cdp.Evaluation;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionCall;
import opencli.host.port.Listeners;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Frames;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** Calls into the page bundle of a tab's frames. */
public final class Page implements TabPart {
  private static final String BINDING = "opencliSignal";
  private static final CdpEvent<BindingCalled> BINDING_CALLED =
      new CdpEvent<>("Runtime.bindingCalled", BindingCalled.class);
  private static final ExtensionCall<Nothing> LOAD_BUNDLE = ExtensionCall.of("page.loadBundle");

  private static final ExtensionCall<Nothing> STAND_DOWN = ExtensionCall.of("debugger.standDown");

  /** What loading the bundle into one more frame may take. */
  private static final Duration PER_FRAME = Duration.ofMillis(100);

  private record BindingCalled(String name, String payload, int executionContextId) {}

  /** The bundle answers a second request with the same {@code id} as it did the first. */
  private record Request(String name, Object args, @Nullable Integer id) {}

  private record Signalled(String frameId, Message message) {}

  private final Tab tab;
  private final Worlds worlds;
  private final Refs refs;
  private final Listeners<Signalled> signals = new Listeners<>();

  public Page(Tab tab) {
    this.tab = tab;
    worlds = new Worlds(tab);
    refs = new Refs(tab::nextRefNumber);
    tab.on(
        BINDING_CALLED,
        (session, event) -> {
          if (event.name().equals(BINDING)) {
            worlds
                .ours(session, event.executionContextId())
                .ifPresent(world -> deliver(world, event.payload()));
          }
        });
  }

  public static Page of(Tab tab) {
    return tab.part(Page.class);
  }

  public Tab tab() {
    return tab;
  }

  @Override
  public void attached(CdpSession session) {
    session.send(
        CdpMethod.of("Runtime.addBinding"),
        Map.of("name", BINDING, "executionContextName", Worlds.NAME));
  }

  @Override
  public void detached() {
    worlds.forget(world -> true);
  }

  /** Calls the main frame until it stops refusing for a passing reason. */
  @CanIgnoreReturnValue
  public <R> R call(Progress progress, PageFunction<R> function, Object args) {
    return Attempt.repeat(
        progress,
        () -> attempt(progress, () -> once(progress, tab.frames().main(), function, args)));
  }

  /**
   * Runs steps on an attached tab. Losing the document or the debugger on the way means "not yet",
   * unless the command may already have acted: a write is never repeated.
   */
  public <R> Attempt<R> attempt(Progress progress, Supplier<Attempt<R>> steps) {
    try {
      tab.ready(progress);
      progress.step(
          "waiting for the page to answer; it may be loading, or running a script that does not end");
      return steps.get();
    } catch (Failure failure) {
      tab.learnFrom(failure);
      if (ChromeError.isPassing(failure) && !progress.mayHaveActed()) {
        return Attempt.notYet(failure);
      }
      throw failure;
    }
  }

  /**
   * One call. From a command's first write on, which {@link #attempt} cannot start over, a call
   * that a detach cuts off is asked for again in the same document, and still runs only once.
   */
  public <R> Attempt<R> once(
      Progress progress, Frame frame, PageFunction<R> function, Object args) {
    boolean actedBefore = progress.mayHaveActed();
    if (!actedBefore && !function.writes()) {
      return start(progress, frame, function, args).finish(progress);
    }
    Request request = new Request(function.name(), args, ThreadLocalRandom.current().nextInt());
    Set<String> documents = new HashSet<>();
    return tab.despiteDetach(
        progress,
        () -> {
          World world = world(progress, frame);
          documents.add(world.uniqueId());
          if (documents.size() > 1) {
            throw ChromeError.TARGET_NAVIGATED.failure();
          }
          progress.mayHaveActed(true);
          return new Pending<>(
                  frame, function, send(progress, world, function, request), actedBefore)
              .finish(progress);
        });
  }

  /** Sends a read without waiting for it, so that several frames can work at once. */
  @CanIgnoreReturnValue
  public <R> Pending<R> start(
      Progress progress, Frame frame, PageFunction<R> function, Object args) {
    Request request = new Request(function.name(), args, null);
    return new Pending<>(
        frame,
        function,
        send(progress, world(progress, frame), function, request),
        progress.mayHaveActed());
  }

  /** Sends a call whose answer is of no use, if the bundle is still there to take it. */
  @CanIgnoreReturnValue
  public CompletableFuture<Evaluation> tell(Frame frame, PageFunction<?> function, Object args) {
    return worlds
        .existing(frame)
        .map(
            world ->
                evaluate(world, "call", new Request(function.name(), args, null), new Fields()))
        .orElseGet(() -> CompletableFuture.failedFuture(ChromeError.TARGET_NAVIGATED.failure()));
  }

  /** Ends a guard, also when the debugger is gone: left on, it would swallow the owner's input. */
  public void disarm(Frame frame, PageFunction<?> end, Object args) {
    Fields armedSoFar = Fields.of("tabId", tab.id()).and("until", System.currentTimeMillis());
    var unused =
        tell(frame, end, args)
            .whenComplete(
                (answer, error) -> {
                  if (error != null) {
                    tab.root().port().send(STAND_DOWN, armedSoFar);
                  }
                });
  }

  /** Calls every frame at once. One that is stuck, gone or refuses for now is left out. */
  public <R> Map<Frame, R> inEach(
      Progress progress, List<Frame> frames, PageFunction<R> function, Object args) {
    Progress patience =
        progress.atMost(Frames.PATIENCE.plus(PER_FRAME.multipliedBy(frames.size())));
    List<Pending<R>> calls = new ArrayList<>();
    Map<Frame, R> results = new LinkedHashMap<>();
    for (Frame frame : frames) {
      skipIfUnreachable(
          frame,
          () -> calls.add(start(frame.isMain() ? progress : patience, frame, function, args)));
    }
    for (Pending<R> call : calls) {
      skipIfUnreachable(
          call.frame,
          () -> {
            if (call.finish(call.frame.isMain() ? progress : patience)
                instanceof Attempt.Done<R> done) {
              results.put(call.frame, done.value());
            }
          });
    }
    return results;
  }

  /** Listens to the bundle in every frame. The listener gets the frame's id, and must not wait. */
  public <E> Subscription on(PageSignal<E> signal, BiConsumer<String, E> listener) {
    return signals.add(
        signal.name(),
        signalled ->
            listener.accept(
                signalled.frameId(),
                signalled
                    .message()
                    .value(
                        refs, signalled.frameId(), Json.MAPPER.constructType(signal.payload()))));
  }

  /** The element that a number from {@code state} or {@code find} stands for. */
  public Optional<Ref> ref(int number) {
    return refs.find(number);
  }

  /** Our world in the frame, with the bundle in it. */
  public World world(Progress progress, Frame frame) {
    // A cross-site frame has another session after each attach.
    World world =
        worlds.ours(
            progress,
            tab.sessions().contains(frame.session())
                ? frame
                : tab.frames().current(progress, frame));
    Fields place =
        Fields.of("tabId", tab.id())
            .and("sessionId", world.session().sessionId())
            .and("uniqueContextId", world.uniqueId());
    // Not awaited: the extension sends it before any later call.
    world.sendBundleOnce(() -> tab.root().port().send(LOAD_BUNDLE, place));
    return world;
  }

  /** The context in which the frame's own scripts run. */
  public World pageWorld(Frame frame) {
    return worlds.pageWorld(frame).orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
  }

  /** The argument travels as a JSON string literal, so nothing in it is ever code. */
  @CanIgnoreReturnValue
  CompletableFuture<Evaluation> evaluate(
      World world, String method, Object argument, Fields options) {
    String expression = "opencli." + method + "(" + Json.write(Json.write(argument)) + ")";
    return world
        .session()
        .send(
            Evaluation.EVALUATE,
            options.and("expression", expression).and("uniqueContextId", world.uniqueId()));
  }

  static Evaluation.RemoteObject resultOf(Evaluation evaluation) {
    if (evaluation.exceptionDetails() != null) {
      throw new IllegalStateException(
          "The page bundle threw " + evaluation.exceptionDetails().describe());
    }
    return evaluation.result();
  }

  private CompletableFuture<Evaluation> send(
      Progress progress, World world, PageFunction<?> function, Request request) {
    // A write runs the page's own handlers, which a time limit would cut off behind their dialog.
    Long limit = function.writes() ? null : progress.remaining().toMillis() + 1000;
    return evaluate(
        world,
        "call",
        request,
        Fields.of("returnByValue", true).and("awaitPromise", true).and("timeout", limit));
  }

  private void deliver(World world, String text) {
    Message message = Message.parse(text);
    signals.deliver(message.kind(), new Signalled(world.frameId(), message));
  }

  private static void skipIfUnreachable(Frame frame, Runnable step) {
    try {
      step.run();
    } catch (Failure failure) {
      if (frame.isMain()
          || !(failure.is(ChromeError.TARGET_NAVIGATED) || failure.is(CommonError.TIMEOUT))) {
        throw failure;
      }
    }
  }

  /** A call that has been sent. Its refs get their numbers when it is finished. */
  public final class Pending<R> {
    private final Frame frame;
    private final PageFunction<R> function;
    private final CompletableFuture<Evaluation> reply;

    private final boolean actedBefore;

    private Pending(
        Frame frame,
        PageFunction<R> function,
        CompletableFuture<Evaluation> reply,
        boolean actedBefore) {
      this.actedBefore = actedBefore;
      this.frame = frame;
      this.function = function;
      this.reply = reply;
    }

    public CompletableFuture<?> answered() {
      return reply;
    }

    public Attempt<R> finish(Progress progress) {
      Message message =
          Message.parse(requireNonNull(resultOf(tab.await(progress, reply)).value()).asText());
      refs.sawDocument(frame, message.document());
      if (!message.refused()) {
        return Attempt.done(message.value(refs, frame.id(), function.result()));
      }
      if (function.writes()) {
        progress.mayHaveActed(actedBefore);
      }
      Refusal refusal = message.value(refs, frame.id(), Json.MAPPER.constructType(Refusal.class));
      return refusal.toAttempt(tab.holder());
    }
  }
}
