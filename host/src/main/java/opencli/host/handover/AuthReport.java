package opencli.host.handover;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.json.Fields;

/** Adds {@code auth} to the replies of the commands that first show a page. */
final class AuthReport implements Gate {
  private final Map<Call, SignInCheck> sentAlongside = new ConcurrentHashMap<>();

  @Override
  public void admit(Call call) {
    if (name(call).equals("state")) {
      SignInCheck.start(call.progress(), call.tab())
          .ifPresent(check -> sentAlongside.put(call, check));
    }
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    try {
      Reply reply = command.get();
      return check(call).map(auth -> withAuth(reply, auth)).orElse(reply);
    } finally {
      sentAlongside.remove(call);
    }
  }

  private Optional<SignInCheck.Auth> check(Call call) {
    return switch (name(call)) {
      case "state" ->
          Optional.ofNullable(sentAlongside.get(call))
              .flatMap(check -> check.finish(call.progress()));
      case "open", "bind" -> SignInCheck.of(call.progress(), call.tab());
      default -> Optional.empty();
    };
  }

  private static Reply withAuth(Reply reply, SignInCheck.Auth auth) {
    String text =
        reply.text() == null
            ? null
            : reply.text() + "\nauth: " + auth.kind().word() + ". Run: " + auth.hint();
    return new Reply(reply.value(), text, reply.exitStatus()).and(Fields.of("auth", auth));
  }

  private static String name(Call call) {
    return call.invocation().command().name();
  }
}
