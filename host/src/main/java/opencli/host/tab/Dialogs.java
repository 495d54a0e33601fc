package opencli.host.tab;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.port.Nothing;
import opencli.host.progress.Subscription;
import org.jspecify.annotations.Nullable;

/** The tab's alerts, confirms and prompts. Only one that a command raised is answered unasked. */
public final class Dialogs implements TabPart {
  private static final CdpEvent<Opening> OPENING =
      new CdpEvent<>("Page.javascriptDialogOpening", Opening.class);
  private static final CdpEvent<Closed> CLOSED =
      new CdpEvent<>("Page.javascriptDialogClosed", Closed.class);
  private static final CdpMethod<Nothing> HANDLE = CdpMethod.of("Page.handleJavaScriptDialog");
  private static final int REMEMBERED = 50;
  private static final int MAX_MESSAGE = 2000;

  /** What happens to a confirm or prompt that a command raises. */
  public enum Policy {
    MANUAL,
    ACCEPT,
    DISMISS
  }

  /** {@code state} is open, accepted or dismissed. */
  public record Dialog(
      String type,
      String message,
      @JsonProperty("default") @Nullable String defaultText,
      String state) {
    Dialog answered(boolean accepted) {
      return new Dialog(type, message, defaultText, accepted ? "accepted" : "dismissed");
    }
  }

  private record Opening(String type, String message, @Nullable String defaultPrompt) {}

  private record Closed(boolean result) {}

  private final Tab tab;
  private final Deque<Dialog> past = new ArrayDeque<>();
  private volatile @Nullable Dialog open;
  private volatile @Nullable Consumer<Dialog> raiser;
  private volatile Policy policy = Policy.MANUAL;

  Dialogs(Tab tab) {
    this.tab = tab;
    tab.on(OPENING, (session, event) -> opened(event));
    tab.on(CLOSED, (session, event) -> closed(event.result()));
  }

  public Optional<Dialog> open() {
    return Optional.ofNullable(open);
  }

  /** Oldest first, ending with the open one. */
  public synchronized List<Dialog> recent() {
    return Stream.concat(past.stream(), open().stream()).toList();
  }

  public Policy policy() {
    return policy;
  }

  public void policy(Policy chosen) {
    policy = chosen;
  }

  /**
   * Until this is closed, a dialog counts as raised by the running command, which is told of it.
   */
  public Subscription claim(Consumer<Dialog> listener) {
    raiser = listener;
    return () -> raiser = null;
  }

  @CanIgnoreReturnValue
  public CompletableFuture<Nothing> answer(boolean accept, @Nullable String text) {
    return tab.root().send(HANDLE, Fields.of("accept", accept).and("promptText", text));
  }

  Optional<Failure> blocker() {
    return open()
        .map(
            dialog ->
                new Failure(
                        TabError.JAVASCRIPT_DIALOG_OPEN,
                        "The page is waiting for an answer to its " + dialog.type() + " dialog.")
                    .hint(
                        Hint.browser(
                            tab.holder(),
                            "dialog",
                            dialog.type().equals("alert") ? "accept" : "dismiss"))
                    .with("dialog", dialog));
  }

  @Override
  public void detached() {
    open = null;
  }

  private void opened(Opening event) {
    String offered = event.type().equals("prompt") ? event.defaultPrompt() : null;
    Dialog dialog =
        new Dialog(
            event.type(), Ascii.truncate(event.message(), MAX_MESSAGE, "…"), offered, "open");
    Consumer<Dialog> command = raiser;
    boolean alert = dialog.type().equals("alert");
    if (command != null && (alert || policy != Policy.MANUAL)) {
      boolean accept = alert || policy == Policy.ACCEPT;
      remember(dialog.answered(accept));
      command.accept(dialog.answered(accept));
      answer(accept, offered);
      return;
    }
    open = dialog;
    if (command != null) {
      command.accept(dialog);
    }
    blocker().ifPresent(tab::interrupt);
  }

  private void closed(boolean accepted) {
    open().ifPresent(dialog -> remember(dialog.answered(accepted)));
    open = null;
  }

  private synchronized void remember(Dialog dialog) {
    past.addLast(dialog);
    if (past.size() > REMEMBERED) {
      past.removeFirst();
    }
  }
}
