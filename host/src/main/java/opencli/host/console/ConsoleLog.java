package opencli.host.console;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.cdp.Evaluation;
import opencli.host.json.Fields;
import opencli.host.logs.Capture;
import opencli.host.policy.Permits;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** A tab's console messages and uncaught errors, in memory and within fixed bounds. */
public final class ConsoleLog implements TabPart {
  private static final CdpEvent<Called> CALLED =
      new CdpEvent<>("Runtime.consoleAPICalled", Called.class);
  private static final CdpEvent<Thrown> THROWN =
      new CdpEvent<>("Runtime.exceptionThrown", Thrown.class);
  private static final CdpEvent<Added> ADDED = new CdpEvent<>("Log.entryAdded", Added.class);
  private static final CdpEvent<Created> CREATED =
      new CdpEvent<>("Runtime.executionContextCreated", Created.class);

  private static final int MAX_MESSAGES = 2000;
  private static final int MAX_CHARS = 4 << 20;
  private static final int MAX_TEXT = 20_000;
  private static final int MAX_FRAMES = 10;
  private static final int MAX_CONTEXTS = 1000;
  private static final int RELEASE_EVERY = 200;
  private static final Set<String> SILENT = Set.of("clear", "endGroup", "profile", "profileEnd");
  private static final Pattern STACK_LINE = Pattern.compile("\\n {4}at ");

  /**
   * @param source {@code console}, {@code uncaught}, or the part of the browser that wrote it
   */
  record Message(
      long number,
      long at,
      String type,
      String source,
      String text,
      List<String> stack,
      String origin) {
    int weight() {
      return text.length() + stack.stream().mapToInt(String::length).sum();
    }
  }

  private record Called(
      String type,
      List<ConsoleText.Argument> args,
      int executionContextId,
      double timestamp,
      @Nullable Stack stackTrace) {}

  private record Thrown(double timestamp, Details exceptionDetails) {}

  private record Details(
      String text,
      ConsoleText.@Nullable Argument exception,
      @Nullable Stack stackTrace,
      @Nullable String url,
      int lineNumber,
      int columnNumber,
      int executionContextId) {}

  private record Added(Entry entry) {}

  private record Entry(
      String source,
      String level,
      String text,
      double timestamp,
      @Nullable String url,
      @Nullable Stack stackTrace) {}

  private record Stack(List<StackFrame> callFrames) {}

  private record StackFrame(String functionName, String url, int lineNumber, int columnNumber) {
    String text() {
      String place = url + ":" + (lineNumber + 1) + ":" + (columnNumber + 1);
      return functionName.isEmpty() ? place : functionName + " (" + place + ")";
    }
  }

  private record Created(Context context) {}

  private record Context(int id, String origin) {}

  private record ContextId(CdpSession session, int id) {}

  private final Tab tab;
  private final Deque<Message> messages = new ArrayDeque<>();
  private final Map<ContextId, String> origins = new LinkedHashMap<>();
  private long received;
  private long evicted;
  private long clearedAt;
  private int chars;

  /** Chrome replays its own log at each attach, and what is older than this has been seen. */
  private double seenUpTo;

  private double newest;

  public ConsoleLog(Tab tab) {
    this.tab = tab;
    tab.on(CREATED, this::contextCreated);
    tab.on(CALLED, this::called);
    tab.on(THROWN, this::thrown);
    tab.on(ADDED, (session, event) -> added(event.entry()));
  }

  public static ConsoleLog of(Tab tab) {
    return tab.part(ConsoleLog.class);
  }

  @Override
  public void attached(CdpSession session) {
    session.send(CdpMethod.of("Log.enable"));
  }

  @Override
  public synchronized void detached() {
    seenUpTo = newest;
    origins.clear();
  }

  @Override
  public void released() {
    clear();
  }

  /** Unmasked, each text once. A failed request is not one of them. */
  public List<String> errorsSince(long time) {
    return messages().stream()
        .filter(
            message ->
                message.at() >= time
                    && message.type().equals("error")
                    && !message.source().equals("network"))
        .map(Message::text)
        .distinct()
        .toList();
  }

  /** Oldest first, without those of pages that the owner's policy keeps from the session. */
  List<Message> messages() {
    Permits permits = Permits.of(tab);
    Map<String, Boolean> readable = new HashMap<>();
    return snapshot().stream()
        .filter(message -> readable.computeIfAbsent(message.origin(), permits::mayRead))
        .toList();
  }

  synchronized long received() {
    return received;
  }

  synchronized Fields coverage() {
    return Fields.of("evicted", evicted > 0 ? evicted : null)
        .and("gaps", Capture.of(tab).gapsSince(clearedAt));
  }

  @CanIgnoreReturnValue
  synchronized int clear() {
    int count = messages.size();
    messages.clear();
    chars = 0;
    evicted = 0;
    clearedAt = System.currentTimeMillis();
    return count;
  }

  private synchronized List<Message> snapshot() {
    return List.copyOf(messages);
  }

  private synchronized void contextCreated(CdpSession session, Created event) {
    origins.put(new ContextId(session, event.context().id()), event.context().origin());
    if (origins.size() > MAX_CONTEXTS) {
      origins.remove(origins.keySet().iterator().next());
    }
  }

  private synchronized void called(CdpSession session, Called event) {
    if (SILENT.contains(event.type())) {
      return;
    }
    String type =
        switch (event.type()) {
          case "error", "assert" -> "error";
          case "warning", "info", "debug" -> event.type();
          default -> "log";
        };
    String text =
        (event.type().equals("assert") ? "Assertion failed: " : "") + ConsoleText.of(event.args());
    boolean traced = type.equals("error") || type.equals("warning") || event.type().equals("trace");
    add(
        event.timestamp(),
        type,
        "console",
        text,
        traced ? frames(event.stackTrace()) : List.of(),
        origin(session, event.executionContextId()));
    if (received % RELEASE_EVERY == 0) {
      // Else the debugger keeps every object that was ever logged alive in the page.
      session.send(Evaluation.RELEASE_GROUP, Map.of("objectGroup", "console"));
    }
  }

  private synchronized void thrown(CdpSession session, Thrown event) {
    Details details = event.exceptionDetails();
    List<String> parts =
        Splitter.on(STACK_LINE)
            .splitToList(details.exception() == null ? "" : ConsoleText.of(details.exception()));
    // A replayed error has its message in both.
    String text =
        details.text().contains(parts.get(0))
            ? details.text()
            : details.text() + " " + parts.get(0);
    List<String> stack =
        parts.size() > 1 ? parts.subList(1, parts.size()) : frames(details.stackTrace());
    if (stack.isEmpty() && details.url() != null) {
      stack =
          List.of(
              new StackFrame("", details.url(), details.lineNumber(), details.columnNumber())
                  .text());
    }
    add(
        event.timestamp(),
        "error",
        "uncaught",
        text,
        stack,
        origin(session, details.executionContextId()));
  }

  private synchronized void added(Entry entry) {
    String url = Objects.requireNonNullElse(entry.url(), "");
    if (!url.endsWith("/favicon.ico") && !entry.source().equals("recommendation")) {
      String text = entry.source().equals("network") ? entry.text() + " " + url : entry.text();
      add(
          entry.timestamp(),
          entry.level().equals("verbose") ? "debug" : entry.level(),
          entry.source(),
          text,
          frames(entry.stackTrace()),
          tab.frames().main().url());
    }
  }

  private void add(
      double at, String type, String source, String text, List<String> stack, String origin) {
    if (at <= seenUpTo || origin.startsWith("chrome-extension:")) {
      return;
    }
    newest = Math.max(newest, at);
    List<String> frames =
        stack.stream().limit(MAX_FRAMES).map(frame -> Ascii.truncate(frame, 500, "...")).toList();
    Message message =
        new Message(
            ++received,
            (long) at,
            type,
            source,
            Ascii.truncate(text, MAX_TEXT, "..."),
            frames,
            origin);
    messages.add(message);
    chars += message.weight();
    while (messages.size() > MAX_MESSAGES || chars > MAX_CHARS) {
      chars -= messages.removeFirst().weight();
      evicted++;
    }
    Capture.of(tab).signal();
  }

  /** A context without an origin of its own, such as a sandboxed frame, counts as the page. */
  private String origin(CdpSession session, int contextId) {
    String origin = origins.getOrDefault(new ContextId(session, contextId), "");
    return origin.matches("\\w[\\w-]*://.+") ? origin : tab.frames().main().url();
  }

  private static List<String> frames(@Nullable Stack stack) {
    return stack == null
        ? List.of()
        : stack.callFrames().stream().limit(MAX_FRAMES).map(StackFrame::text).toList();
  }
}
