package opencli.installer.sites;

import java.util.regex.Pattern;
import opencli.installer.e2e.stage.Running;
import opencli.installer.e2e.stage.Terminal;

/** PHP's own web server, on a free port of 127.0.0.1. */
final class PhpServer implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("127\\.0\\.0\\.1:(\\d+)\\) started");

  private final Running process;
  private final String origin;

  PhpServer(Terminal php, String name, String documentRoot) {
    process =
        php.withVariable("PHP_CLI_SERVER_WORKERS", "4")
            .prefixed("-d", "session.save_path=" + php.folder(), "-d", "opcache.enable_cli=1")
            .start("-q", "-S", "127.0.0.1:0", "-t", documentRoot);
    process.awaitOutput(") started");
    String port = ADDRESS.matcher(process.err()).results().findFirst().orElseThrow().group(1);
    origin = "http://" + name + ".localhost:" + port;
  }

  String url(String path) {
    return origin + path;
  }

  @Override
  public void close() {
    process.close();
  }
}
