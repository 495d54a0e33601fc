package opencli.host.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.redaction.Redaction;

/** How a value to be stored comes in. */
final class Values {
  private static final Param<Boolean> STDIN =
      Param.flag("stdin", "Read the value from standard input.");
  private static final Param<String> VALUE =
      Param.positional("value", "The value.").asSecret().unless(List.of(STDIN));

  static final List<Param<?>> PARAMS = List.of(VALUE, STDIN);

  private Values() {}

  static String given(Call call) {
    String value =
        call.has(STDIN)
            ? new String(call.caller().stdin(call.progress()), UTF_8).replaceFirst("\\r?\\n\\z", "")
            : call.get(VALUE);
    if (value.equals(Redaction.MASK)) {
      throw Failure.usage("That is the mask of a value, not the value.");
    }
    return value;
  }

  static String shown(Call call, String value) {
    return call.has(Command.REVEAL) || value.isEmpty() ? value : Redaction.MASK;
  }
}
