package opencli.host.server;

import java.io.IOException;
import java.io.OutputStream;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.profile.Secrets;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.HttpStream;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves the launcher and the Java client: one command line for each connection. */
record TerminalRoute(Secrets secrets, Frontend frontend) {
  private static final int TOKEN_FRAME_BYTES = 256;

  void upgrade(Request request, Response response, Callback callback) {
    request.setAttribute(
        HttpStream.UPGRADE_CONNECTION_ATTRIBUTE,
        new Duplex(
            request.getConnectionMetaData().getConnection().getEndPoint(),
            request.getComponents().getExecutor(),
            this::converse));
    response.setStatus(HttpStatus.SWITCHING_PROTOCOLS_101);
    response.getHeaders().put(HttpHeader.UPGRADE, Frames.PROTOCOL);
    response.getHeaders().put(HttpHeader.CONNECTION, "Upgrade");
    response.write(true, null, callback);
  }

  private void converse(Duplex duplex) {
    try (duplex) {
      duplex.write(Frames.encode(Frames.PROOF, secrets.proof()));
      Frames frames = new Frames(duplex.input());
      Frames.Frame token = frames.next(TOKEN_FRAME_BYTES);
      if (token.kind() == Frames.TOKEN && Secrets.same(secrets.token(), token.text())) {
        serve(duplex, frames);
      }
    } catch (IOException e) {
      // Every conversation ends with the caller hanging up.
    }
  }

  private void serve(Duplex duplex, Frames frames) throws IOException {
    TerminalRequest request;
    try {
      request = TerminalRequest.read(frames);
    } catch (Failure refusal) {
      refuse(duplex, refusal);
      return;
    }
    // From here the command's own deadline applies, and a stream has none.
    duplex.getEndPoint().setIdleTimeout(0);
    SocketTerminal terminal = new SocketTerminal(duplex, request);
    duplex.execute(
        () -> {
          try {
            terminal.end(frontend.run(request.words(), terminal));
          } finally {
            duplex.getEndPoint().shutdownOutput();
          }
        });
    terminal.listen(frames);
  }

  private static void refuse(Duplex duplex, Failure refusal) throws IOException {
    String error = Json.write(Fields.of("error", refusal.toFields()));
    duplex.write(Frames.encode(Frames.OUT, error + "\n"));
    duplex.write(Frames.encode(Frames.EXIT, Integer.toString(refusal.code().exitStatus())));
    // The caller reads only once it has written everything.
    duplex.input().transferTo(OutputStream.nullOutputStream());
  }
}
