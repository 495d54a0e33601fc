package opencli.host.workflow;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;
import opencli.host.progress.Progress;
import opencli.host.sitemap.Site;

/** {@code opencli <site> <workflow> --name value}: one run, in a tab of its own. */
final class ShortForm {
  private static final Param<String> WORDS =
      Param.positional("words", "The site, the workflow, and --<name> <value> for each parameter.")
          .repeated()
          .asSecret();
  private static final Set<String> OPTIONS = Set.of("param", "base-url", "timeout", "window");
  private static final Set<String> FLAGS = Set.of("dry-run", "json");

  private final Toolkit toolkit;
  private final Listing listing;

  ShortForm(Toolkit toolkit) {
    this.toolkit = toolkit;
    this.listing = new Listing(toolkit);
  }

  Command declaration() {
    return Command.named("run", Command.Scope.PROFILE, Command.Access.COMPOSITE)
        .summary(
            "Run a site's workflow in a new background tab, which is then closed. The word `run` can be left out.")
        .example("run gmail search --query invoice")
        .params(WORDS)
        .runs(this::run);
  }

  private Reply run(Call call) {
    List<String> words = call.all(WORDS);
    Site site = toolkit.library().require(words.get(0));
    if (words.size() == 1 || words.get(1).startsWith("-")) {
      return listing.list(List.of(site));
    }
    Listing.Found found = listing.find(call, site.name() + "/" + words.get(1), Optional.empty());
    List<String> rest = words.subList(2, words.size());
    if (rest.equals(List.of("--help")) || rest.equals(List.of("-h"))) {
      return listing.show(found);
    }
    // A name of its own, so that it neither takes over a session nor waits for one.
    String session = site.name() + "-" + UUID.randomUUID().toString().substring(0, 6);
    Args args = options(call, found, rest).with(RunCommand.ID.name(), found.id());
    try {
      Reply reply =
          call.run(
              new Invocation(
                  call.catalog().inSession("workflow run").orElseThrow(), session, args));
      release(session);
      return reply;
    } catch (Failure failure) {
      if (failure.detail("step").isPresent() && !failure.is(CommonError.CANCELLED)) {
        throw failure.with("session", session);
      }
      release(session);
      throw failure;
    }
  }

  private void release(String session) {
    try {
      toolkit.sessions().release(Progress.unattended(Command.DEFAULT_TIMEOUT), session);
    } catch (Failure failure) {
      // The run's own outcome matters more, and an owned tab expires by itself.
      Logger.getLogger(ShortForm.class.getName()).log(Level.WARNING, "A tab stayed open", failure);
    }
  }

  /** A workflow's parameter wins over an option of the same name. */
  private static Args options(Call call, Listing.Found found, List<String> words) {
    found.workflow().requireReadable();
    List<String> names = Parameter.of(found.workflow()).stream().map(Parameter::name).toList();
    Map<String, List<String>> options = new LinkedHashMap<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      String[] parts = word.split("=", 2);
      String name = parts[0].replaceFirst("^--", "");
      Optional<String> parameter =
          names.stream()
              .filter(each -> each.equals(name) || each.replace('_', '-').equals(name))
              .findFirst();
      if (!word.startsWith("--")
          || (parameter.isEmpty() && !OPTIONS.contains(name) && !FLAGS.contains(name))) {
        String what =
            word.startsWith("--")
                ? "has no parameter " + Json.write(name)
                : "takes each value after its --<name>";
        throw Failure.usage("The workflow " + found.id() + " " + what + ".")
            .with("params", names)
            .hint(Hint.opencli("workflow", "show", found.id()));
      }
      boolean isFlag = parameter.isEmpty() && FLAGS.contains(name);
      if (parts.length == 1 && !isFlag && !rest.hasNext()) {
        throw Failure.usage(word + " needs a value.");
      }
      String value = parts.length == 2 ? parts[1] : isFlag ? "true" : rest.next();
      options
          .computeIfAbsent(
              parameter.isPresent() ? RunCommand.PARAM.name() : name, unused -> new ArrayList<>())
          .add(parameter.map(each -> each + "=" + value).orElse(value));
    }
    call.caller()
        .variable("OPENCLI_WINDOW")
        .ifPresent(window -> options.putIfAbsent(Command.WINDOW.name(), List.of(window)));
    return new Args(options);
  }
}
