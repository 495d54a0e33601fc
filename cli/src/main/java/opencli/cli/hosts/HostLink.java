package opencli.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Optional;
import opencli.host.profile.Secrets;
import opencli.host.server.Frames;

/** A connection whose other end has proved that it is this user's host. */
public final class HostLink implements Closeable {
  private static final int GREETING_MILLIS = 2000;
  private static final int GREETING_BYTES = 512;

  private final Socket socket;
  private final Frames frames;

  private HostLink(Socket socket) throws IOException {
    this.socket = socket;
    this.frames = new Frames(socket.getInputStream());
  }

  /** Empty if nothing listens there, or something else does. */
  public static Optional<HostLink> open(Address address) {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(GREETING_MILLIS);
      socket.connect(
          new InetSocketAddress(InetAddress.getByName(address.host()), address.port()),
          GREETING_MILLIS);
      HostLink link = new HostLink(socket);
      if (link.greet(address.secrets())) {
        socket.setSoTimeout(0);
        return Optional.of(link);
      }
    } catch (IOException e) {
      // No host is an answer, not a fault.
    }
    close(socket);
    return Optional.empty();
  }

  public static boolean isHost(Address address) {
    Optional<HostLink> link = open(address);
    link.ifPresent(HostLink::close);
    return link.isPresent();
  }

  public Frames frames() {
    return frames;
  }

  public synchronized void send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  @Override
  public void close() {
    close(socket);
  }

  private boolean greet(Secrets secrets) throws IOException {
    String request =
        String.join(
            "\r\n",
            "GET " + Frames.PATH + " HTTP/1.1",
            "Host: 127.0.0.1",
            "Authorization: Bearer ".concat(secrets.greeting()),
            "Connection: Upgrade",
            "Upgrade: " + Frames.PROTOCOL,
            "\r\n");
    send(request.getBytes(UTF_8));
    return frames
        .next(GREETING_BYTES)
        .text()
        .endsWith(("\n" + Frames.PROOF).concat(secrets.proof()));
  }

  private static void close(Socket socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing is waiting to be sent.
    }
  }
}
