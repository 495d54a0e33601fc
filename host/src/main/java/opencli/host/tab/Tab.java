package opencli.host.tab;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMessage;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.failure.Failure;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Listeners;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import org.jspecify.annotations.Nullable;

/** One tab for as long as one session holds it. */
public final class Tab {

  private final ExtensionPort port;
  private final String holder;
  private final IntSupplier refNumbers;
  private final Listeners<CdpMessage> listeners = new Listeners<>();
  private final List<Consumer<Failure>> waiting = new CopyOnWriteArrayList<>();
  private final Set<String> notices = ConcurrentHashMap.newKeySet();
  private final List<TabPart> parts = new CopyOnWriteArrayList<>();
  private final Turns turns = new Turns();
  private final AtomicInteger discards = new AtomicInteger();
  private final Attachment attachment;
  private volatile CdpSession root;
  private volatile @Nullable Supplier<Failure> releasedWith;

  /**
   * @param refNumbers numbers that the holder's session has never used
   */
  public Tab(
      ExtensionPort port,
      int id,
      String holder,
      IntSupplier refNumbers,
      List<Function<Tab, TabPart>> features) {
    this.port = port;
    this.holder = holder;
    this.refNumbers = refNumbers;
    root = new CdpSession(port, id, null);
    attachment = new Attachment(this, port);
    parts.add(new Frames(this));
    parts.add(new Dialogs(this));
    parts.add(new Painting(this));
    features.forEach(feature -> parts.add(feature.apply(this)));
  }

  /** Chrome's id, which changes when it discards the tab. */
  public int id() {
    return root.tabId();
  }

  /** Grows when Chrome discards the page, which cuts off its scripts wherever they are. */
  public int discards() {
    return discards.get();
  }

  void noteDiscard() {
    discards.incrementAndGet();
  }

  /** The name of the session that holds it. */
  public String holder() {
    return holder;
  }

  public CdpSession root() {
    return root;
  }

  /** The root session, then one for each cross-site frame. */
  public List<CdpSession> sessions() {
    return attachment.sessions();
  }

  public <T extends TabPart> T part(Class<T> type) {
    return parts.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }

  public Frames frames() {
    return part(Frames.class);
  }

  public Dialogs dialogs() {
    return part(Dialogs.class);
  }

  public Turns turns() {
    return turns;
  }

  public int nextRefNumber() {
    return refNumbers.getAsInt();
  }

  /** Listens in every session, across re-attachments. The listener must not wait. */
  @CanIgnoreReturnValue
  public <E> Subscription on(CdpEvent<E> event, BiConsumer<CdpSession, E> listener) {
    return listeners.add(
        event.name(),
        message ->
            listener.accept(new CdpSession(port, id(), message.sessionId()), message.as(event)));
  }

  /** Attaches if need be, and fails if the page cannot take commands. */
  public void ready(Progress progress) {
    checkUsable();
    attachment.ensure(progress);
    part(Painting.class).commandRuns();
  }

  /**
   * Runs steps that are safe to repeat, and attaches anew whenever the debugger is lost under them.
   */
  @CanIgnoreReturnValue
  public <T> T despiteDetach(Progress progress, Supplier<T> steps) {
    return Attempt.repeat(
        progress,
        () -> {
          try {
            ready(progress);
            return Attempt.done(steps.get());
          } catch (Failure failure) {
            learnFrom(failure);
            if (ChromeError.isDetach(failure)) {
              return Attempt.notYet(failure);
            }
            throw failure;
          }
        });
  }

  /** Chrome starts to refuse calls a moment before it says that it has detached. */
  public void learnFrom(Failure failure) {
    if (ChromeError.isUnsent(failure)) {
      attachment.lost();
    }
  }

  /** Why the session no longer holds the tab. */
  public Optional<Failure> ending() {
    return Optional.ofNullable(releasedWith).map(Supplier::get);
  }

  public Optional<Failure> withheld() {
    return parts.stream().flatMap(part -> part.withheld().stream()).findFirst();
  }

  /** The tab as listings may show it. */
  public TabInfo asListed(TabInfo info) {
    return parts.stream().allMatch(part -> part.mayShow(info)) ? info : info.originOnly();
  }

  public boolean isAttached() {
    return attachment.isAttached();
  }

  /** Detaches the debugger and keeps the lease. The next {@link #ready} attaches again. */
  @CanIgnoreReturnValue
  public CompletableFuture<?> letGo() {
    return attachment.detach();
  }

  @CanIgnoreReturnValue
  public <R> R call(Progress progress, CdpMethod<R> method, Object params) {
    return await(progress, root.send(method, params));
  }

  /** Waits for a reply, and fails at once on a dialog, a crash, a detach or the lease's end. */
  @CanIgnoreReturnValue
  public <T> T await(Progress progress, CompletableFuture<T> reply) {
    CompletableFuture<T> interruptible = new CompletableFuture<>();
    forward(reply, interruptible);
    try (Subscription watching = watch(interruptible)) {
      return progress.await(interruptible);
    }
  }

  /** Waits for an event, and fails as {@link #await} does. False at the deadline. */
  public boolean happens(Progress progress, CompletableFuture<?> event) {
    CompletableFuture<Object> interruptible = new CompletableFuture<>();
    forward(event, interruptible);
    try (Subscription watching = watch(interruptible)) {
      if (!progress.happens(interruptible)) {
        return false;
      }
      progress.await(interruptible);
      return true;
    }
  }

  /** Makes a hidden tab paint until this is closed. */
  public Subscription keepPainting() {
    return part(Painting.class).hold();
  }

  /** Something done to the owner's tab that the next reply must mention. */
  public void notice(String sentence) {
    notices.add(sentence);
  }

  public Optional<String> takeNotices() {
    List<String> taken = List.copyOf(notices);
    taken.forEach(notices::remove);
    return taken.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", taken));
  }

  /** Fails whatever is now waiting on this tab. */
  public void interrupt(Failure reason) {
    waiting.forEach(fail -> fail.accept(reason));
  }

  public void deliver(CdpMessage message) {
    listeners.deliver(message.method(), message);
  }

  /** Chrome took the debugger away. */
  public void lostDebugger() {
    attachment.lost();
  }

  /** Chrome gave the tab a new id. */
  public void replaced(int newId) {
    noteDiscard();
    root = new CdpSession(port, newId, null);
    attachment.lost();
  }

  /** Ends the lease. Commands that are running or queued fail with the reason. */
  public CompletableFuture<?> release(Supplier<Failure> reason) {
    releasedWith = reason;
    interrupt(reason.get());
    parts.forEach(TabPart::released);
    return attachment.detach();
  }

  List<TabPart> parts() {
    return parts;
  }

  static <T> void forward(CompletableFuture<? extends T> from, CompletableFuture<T> to) {
    var unused =
        from.whenComplete(
            (value, error) -> {
              if (error == null) {
                to.complete(value);
              } else {
                to.completeExceptionally(error);
              }
            });
  }

  private Subscription watch(CompletableFuture<?> waiter) {
    Consumer<Failure> fail = waiter::completeExceptionally;
    waiting.add(fail);
    blocker().ifPresent(fail);
    return () -> waiting.remove(fail);
  }

  private void checkUsable() {
    blocker()
        .ifPresent(
            failure -> {
              throw failure;
            });
  }

  private Optional<Failure> blocker() {
    return ending().or(this::withheld).or(attachment::blocker).or(dialogs()::blocker);
  }
}
