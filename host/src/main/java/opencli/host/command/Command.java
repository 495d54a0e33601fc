package opencli.host.command;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import opencli.host.failure.Failure;
import opencli.host.json.Json;

/**
 * The one declaration of a command.
 *
 * @param name its words, such as {@code tab new}; they follow {@code browser <session>} if the
 *     scope has a session
 * @param example the words of one use, starting with the name
 * @param params its own parameters, then those that its scope gives every command
 */
public record Command(
    String name,
    Scope scope,
    Access access,
    String summary,
    String example,
    List<Param<?>> params,
    Duration timeout,
    Function<Call, Reply> handler) {

  public static final Param<Boolean> JSON =
      Param.flag("json", "Print JSON where the default is text.");
  public static final Param<Integer> TIMEOUT =
      Param.option("timeout", Param.Type.COUNT, "The deadline, in milliseconds.");
  public static final Param<String> TAB =
      Param.option("tab", "The id of one of the session's tabs.");
  public static final Param<String> WINDOW =
      Param.option(
          "window",
          Param.Type.oneOf("foreground", "background"),
          "Whether a tab that the session opens or selects comes to the front.");

  public static final Param<Boolean> REVEAL =
      Param.flag("reveal", "Show secrets, where the owner's policy allows it.");

  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

  /** What a command needs in order to run. */
  public enum Scope {
    /** The caller's own process, never the host: {@code install}, {@code mcp}. */
    CLIENT,
    /** No browser; it runs in the host if there is one, to save starting a JVM. */
    ANYWHERE,
    /** A connected browser profile. */
    PROFILE,
    /** A session name. It does not queue, and {@link Call#tab} may be busy or detached. */
    SESSION,
    /** Its turn on the session's tab, which is attached and shows no dialog. */
    PAGE;

    public boolean hasSession() {
      return this == SESSION || this == PAGE;
    }
  }

  /** What a command can do to the owner's data, which is what policy goes by. */
  public enum Access {
    /** Manages leases or the product itself. */
    MANAGE,
    READ,
    /** Changes what is in view, but no data: loading a URL, scrolling, hovering. */
    NAVIGATE,
    WRITE,
    /** Runs the caller's code. */
    CODE,
    /** Reads cookies or web storage. */
    READ_CREDENTIALS,
    WRITE_CREDENTIALS,
    /** Only runs other commands, each of which is checked by itself. */
    COMPOSITE;

    public boolean writes() {
      return this == WRITE || this == CODE || this == WRITE_CREDENTIALS;
    }
  }

  public static Builder named(String name, Scope scope, Access access) {
    return new Builder(name, scope, access);
  }

  /** Hands the positional words to their parameters, given the options that came with them. */
  public Args bind(Args options, List<String> positionals) {
    Args args = options;
    int next = 0;
    for (Param<?> param : params) {
      if (param.positional() && next < positionals.size() && !isStoodInFor(param, options)) {
        int end = param.repeats() ? positionals.size() : next + 1;
        args = args.with(param.name(), positionals.subList(next, end));
        next = end;
      }
    }
    if (next < positionals.size()) {
      throw Failure.usage(
          "`"
              + name
              + "` got "
              + positionals.size()
              + " arguments and has a place for "
              + next
              + ". Quote text that has spaces, and give a target or a locator but not both.");
    }
    return args;
  }

  /** Refuses unknown, missing, repeated and malformed arguments. */
  public void check(Args args) {
    for (String given : args.words().keySet()) {
      if (params.stream().noneMatch(param -> param.name().equals(given))) {
        throw Failure.usage("`" + name + "` has no parameter " + Json.write(given) + ".");
      }
    }
    for (Param<?> param : params) {
      int count = args.all(param).size();
      boolean stoodInFor = isStoodInFor(param, args);
      if (count == 0 && param.required() && !stoodInFor) {
        throw Failure.usage("`" + name + "` needs " + param.label() + ". For example: " + example);
      }
      if (count > (stoodInFor ? 0 : 1) && (stoodInFor || !param.repeats())) {
        throw Failure.usage(
            "`" + name + "` got " + param.label() + " more than once, or in two ways.");
      }
    }
  }

  private static boolean isStoodInFor(Param<?> param, Args args) {
    return param.omittedWith().stream().anyMatch(args::has);
  }

  /** Collects a declaration; {@link #runs} ends it. */
  public static final class Builder {
    private final String name;
    private final Scope scope;
    private final Access access;
    private final Map<String, Param<?>> params = new LinkedHashMap<>();
    private String summary = "";
    private String example;
    private Duration timeout = DEFAULT_TIMEOUT;

    private Builder(String name, Scope scope, Access access) {
      this.name = name;
      this.scope = scope;
      this.access = access;
      this.example = name;
    }

    public Builder summary(String sentence) {
      summary = sentence;
      return this;
    }

    public Builder example(String words) {
      example = words;
      return this;
    }

    public Builder params(Param<?>... more) {
      return params(List.of(more));
    }

    @CanIgnoreReturnValue
    public Builder params(List<Param<?>> more) {
      more.forEach(param -> params.putIfAbsent(param.name(), param));
      return this;
    }

    public Builder timeout(Duration limit) {
      timeout = limit;
      return this;
    }

    public Command runs(Function<Call, Reply> handler) {
      params(scope.hasSession() ? List.of(TAB, WINDOW) : List.of());
      params(scope.hasSession() || scope == Scope.PROFILE ? List.of(REVEAL) : List.of());
      params(List.of(TIMEOUT, JSON));
      return new Command(
          name, scope, access, summary, example, List.copyOf(params.values()), timeout, handler);
    }
  }
}
