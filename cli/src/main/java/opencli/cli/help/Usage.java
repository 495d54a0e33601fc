package opencli.cli.help;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Param;

/** How a declaration reads on a command line. */
public final class Usage {
  /** Every command has these, or every session command, so they are explained once. */
  static final List<Param<?>> COMMON =
      List.of(Command.TAB, Command.WINDOW, Command.TIMEOUT, Command.JSON);

  private Usage() {}

  /** The name with its positionals and the options that it cannot do without. */
  public static String signature(Command command) {
    Stream<String> needed =
        command.params().stream()
            .filter(param -> param.positional() || param.required())
            .map(Usage::placeholder);
    return Stream.concat(Stream.of(command.name()), needed).collect(Collectors.joining(" "));
  }

  public static List<Param<?>> ownParams(Command command) {
    return command.params().stream().filter(param -> !COMMON.contains(param)).toList();
  }

  static String synopsis(Command command) {
    return prefix(command, "<session>") + signature(command) + " [options]";
  }

  static String example(Command command) {
    return prefix(command, "work") + command.example();
  }

  static String label(Param<?> param) {
    if (param.positional() || param.isFlag()) {
      return param.label();
    }
    Param.Type<?> type = param.type();
    String value = type.json().equals("string") ? "TEXT" : "N";
    return param.label()
        + " "
        + (type.choices().isEmpty() ? value : String.join("|", type.choices()));
  }

  static String description(Param<?> param) {
    StringBuilder text = new StringBuilder(param.description());
    if (param.positional() && !param.type().choices().isEmpty()) {
      text.append(" One of: ").append(String.join(", ", param.type().choices())).append('.');
    }
    if (param.fallback() != null && !param.isFlag() && !"".equals(param.fallback())) {
      text.append(" Default: ").append(param.fallback()).append('.');
    }
    if (param.repeats() && !param.positional()) {
      text.append(" May be repeated.");
    }
    return text.toString();
  }

  private static String placeholder(Param<?> param) {
    if (!param.positional()) {
      return label(param);
    }
    String name = param.name() + (param.repeats() ? "..." : "");
    return param.required() && param.omittedWith().isEmpty() ? "<" + name + ">" : "[" + name + "]";
  }

  private static String prefix(Command command, String session) {
    return command.scope().hasSession() ? "opencli browser " + session + " " : "opencli ";
  }
}
