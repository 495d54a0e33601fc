package opencli.host.logs;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;

/** Spells the command that gets the next page. */
public final class Again {
  private Again() {}

  /** The same command, which has only options, with one of them changed. */
  public static String with(Call call, Param<?> option, String value) {
    Command command = call.invocation().command();
    Args args = call.invocation().args().with(option.name(), value);
    List<String> words = new ArrayList<>(Splitter.on(' ').splitToList(command.name()));
    for (Param<?> param : command.params()) {
      if (args.has(param)) {
        words.add(param.label());
        words.addAll(
            param.isFlag() ? List.of() : args.words().getOrDefault(param.name(), List.of()));
      }
    }
    return call.hint(words.toArray(String[]::new));
  }
}
