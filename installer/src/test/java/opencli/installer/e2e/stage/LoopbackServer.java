package opencli.installer.e2e.stage;

import java.time.Duration;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Jetty on a free port of 127.0.0.1. */
public final class LoopbackServer implements AutoCloseable {
  /** Held, because a logger that is collected forgets its level. */
  private static final Logger JETTY_LOG = Logger.getLogger("org.eclipse.jetty");

  private final Server server;
  private final ServerConnector connector;

  public LoopbackServer(Request.Handler handler) {
    JETTY_LOG.setLevel(Level.SEVERE);
    QueuedThreadPool threads = new QueuedThreadPool(100, 4);
    threads.setStopTimeout(0);
    server = new Server(threads);
    connector = new ServerConnector(server, 1, 1);
    connector.setHost("127.0.0.1");
    connector.setIdleTimeout(Duration.ofMinutes(5).toMillis());
    server.addConnector(connector);
    ServerWebSocketContainer.ensure(server).setMaxTextMessageSize(Integer.MAX_VALUE);
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback)
              throws Exception {
            return handler.handle(request, response, callback);
          }
        });
    Io.run(server::start);
  }

  public static Request.Handler answering(Function<Visit, Answer> answers) {
    return (request, response, callback) -> {
      answers.apply(Visit.of(request)).send(response, callback);
      return true;
    };
  }

  public int port() {
    return connector.getLocalPort();
  }

  @Override
  public void close() {
    Io.run(server::stop);
  }
}
