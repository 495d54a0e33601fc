package opencli.host.server;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import opencli.host.profile.Secrets;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Jetty, on an ephemeral port of 127.0.0.1. */
public final class HostServer implements AutoCloseable {
  /** A command line takes two threads, so about 500 run at once and more wait their turn. */
  private static final int MOST_THREADS = 1024;

  private static final int BACKLOG = 512;
  private static final String LOOPBACK = "127.0.0.1";

  /** What callers may ask of the process. The last two return at once and end it soon after. */
  public interface Control {
    HostStatus status();

    void restart();

    void stop();
  }

  private final Server jetty;
  private final ServerConnector connector;

  /** Gets everything ready, but does not listen yet. */
  public HostServer(Secrets secrets, Frontend frontend, Control control) {
    QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, 4);
    threads.setName("socket");
    threads.setDaemon(true);
    threads.setStopTimeout(0);
    jetty = new Server(threads);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setSendDateHeader(false);
    connector = new ServerConnector(jetty, 0, 1, new HttpConnectionFactory(http));
    connector.setHost(LOOPBACK);
    ServerWebSocketContainer webSockets = ServerWebSocketContainer.ensure(jetty);
    webSockets.setIdleTimeout(Duration.ZERO);
    webSockets.setMaxTextMessageSize(Limits.ENCODED_BYTES);
    jetty.setHandler(new Routes(secrets, frontend, control, webSockets));
    LifeCycle.start(jetty);
  }

  /** Starts to listen, and returns the port. */
  public int listen() throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.INET);
    connector.open(
        channel.bind(new InetSocketAddress(InetAddresses.forString(LOOPBACK), 0), BACKLOG));
    jetty.addConnector(connector);
    LifeCycle.start(connector);
    return connector.getLocalPort();
  }

  /** Takes no more connections, so that new callers wait for the next host. */
  public void stopListening() {
    connector.setAccepting(false);
  }

  @Override
  public void close() {
    LifeCycle.stop(connector);
    LifeCycle.stop(jetty);
  }
}
