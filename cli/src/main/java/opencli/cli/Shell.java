package opencli.cli;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import opencli.cli.grammar.CommandGrammar;
import opencli.cli.grammar.Line;
import opencli.cli.help.Help;
import opencli.host.command.Args;
import opencli.host.command.Caller;
import opencli.host.command.Command;
import opencli.host.command.Dispatcher;
import opencli.host.command.Invocation;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.home.Product;
import opencli.host.json.Fields;
import opencli.host.server.Frontend;
import opencli.host.server.Outcome;
import opencli.host.server.Peer;
import opencli.host.server.PeerCaller;
import opencli.host.server.Terminal;
import opencli.host.sitemap.SitemapError;

/** Parses a command line, has it run, and prints the result. */
public record Shell(CommandGrammar grammar, Dispatcher dispatcher, Venue venue)
    implements Frontend {

  @Override
  public Outcome run(List<String> words, Terminal terminal) {
    Printer printer = new Printer(terminal);
    try {
      Line line = grammar.parse(words);
      if (line instanceof Line.Run run) {
        return run(run, terminal, printer);
      }
      Reply reply = explain(line);
      if (line instanceof Line.Help help && !help.json()) {
        printer.help(requireNonNull(reply.text()));
      } else {
        printer.reply(reply, false);
      }
      return new Outcome.Exit(0);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | LinkageError e) {
      return report(Failure.from(e), printer);
    }
  }

  public static Outcome.Exit report(Failure failure, Terminal terminal) {
    return report(failure, new Printer(terminal));
  }

  private static Outcome.Exit report(Failure failure, Printer printer) {
    printer.failure(failure);
    return new Outcome.Exit(failure.code().exitStatus());
  }

  @Override
  public Reply answer(List<String> words, Peer peer, PeerCaller.Audience audience) {
    Line line = grammar.parse(words);
    if (!(line instanceof Line.Run run)) {
      return explain(line);
    }
    Caller caller = new PeerCaller(peer, run.variables(), audience);
    venue.admit(run.invocation(), caller);
    Reply reply = dispatch(run, caller);
    return run.invocation().args().has(Command.JSON) ? withoutText(reply) : reply;
  }

  private Outcome run(Line.Run run, Terminal terminal, Printer printer) {
    Caller caller = new PeerCaller(terminal, run.variables(), printer);
    Invocation invocation = run.invocation();
    if (terminal.surroundings().remote() && invocation.command().scope() != Command.Scope.CLIENT) {
      venue.admit(invocation, caller);
    } else {
      Optional<Outcome> elsewhere = divert(run, caller);
      if (elsewhere.isPresent()) {
        return elsewhere.get();
      }
    }
    Reply reply = dispatch(run, caller);
    printer.reply(reply, invocation.args().has(Command.JSON));
    return new Outcome.Exit(reply.exitStatus());
  }

  private Optional<Outcome> divert(Line.Run run, Caller caller) {
    try {
      return venue.divert(run.invocation(), caller);
    } catch (Failure noHost) {
      // A mistyped `doctor` should not be told to start a browser.
      if (run.ifNoSuchSite().isPresent()) {
        String site =
            run.invocation().args().get(run.invocation().command().params().get(0)).toString();
        Line.Run probe = (Line.Run) grammar.parse(List.of("workflow", "list", site));
        dispatch(new Line.Run(probe.invocation(), Map.of(), run.ifNoSuchSite()), caller);
      }
      throw noHost;
    }
  }

  @CanIgnoreReturnValue
  private Reply dispatch(Line.Run run, Caller caller) {
    try {
      return dispatcher.run(withWindow(run.invocation(), caller), caller);
    } catch (Failure failure) {
      // A first word that is neither a command nor a site is more likely a mistyped command.
      throw run.ifNoSuchSite()
          .filter(unused -> failure.is(SitemapError.UNKNOWN_SITE))
          .map(Supplier::get)
          .orElse(failure);
    }
  }

  private static Invocation withWindow(Invocation invocation, Caller caller) {
    Optional<String> window = caller.variable(CommandGrammar.WINDOW_VARIABLE);
    if (window.isEmpty() || !invocation.command().params().contains(Command.WINDOW)) {
      return invocation;
    }
    Args args = invocation.args();
    return new Invocation(
        invocation.command(),
        invocation.session(),
        args.has(Command.WINDOW) ? args : args.with(Command.WINDOW.name(), window.get()));
  }

  private Reply explain(Line line) {
    if (line instanceof Line.Help help) {
      Reply reply = new Help(grammar.tree()).about(help.topic());
      return help.json() ? withoutText(reply) : reply;
    }
    Reply version = Reply.text(Product.VERSION, Fields.of("version", Product.VERSION));
    return ((Line.Version) line).json() ? withoutText(version) : version;
  }

  private static Reply withoutText(Reply reply) {
    return new Reply(reply.value(), null, reply.exitStatus());
  }
}
