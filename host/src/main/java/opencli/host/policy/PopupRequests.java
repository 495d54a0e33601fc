package opencli.host.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionEvent;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;

/** Answers what the popup asks of the host. */
public final class PopupRequests {
  private static final ExtensionCall<Nothing> REPLY = ExtensionCall.of("owner.reply");

  private record Request(int id, JsonNode params) {}

  private PopupRequests() {}

  /** The handler runs off the port's thread, so it may wait. */
  public static <P> void serve(
      ExtensionPort port, String name, Class<P> params, Function<P, Object> handler) {
    ExecutorService worker =
        Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
    port.on(
        new ExtensionEvent<>(name, Request.class),
        request ->
            worker.execute(
                () -> {
                  Fields reply = Fields.of("id", request.id());
                  try {
                    reply.and("result", handler.apply(Json.bind(request.params(), params)));
                  } catch (RuntimeException e) {
                    reply.and("error", Failure.from(e).message());
                  }
                  port.send(REPLY, reply);
                }));
  }
}
