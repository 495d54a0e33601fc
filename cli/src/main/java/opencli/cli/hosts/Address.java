package opencli.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.failure.Failure;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Secrets;
import opencli.host.server.Disk;
import opencli.host.server.ServerError;
import opencli.host.server.Surroundings;

/**
 * Where a host may be listening.
 *
 * @param remote whether this is the near end of a tunnel, so that the host has another disk
 */
public record Address(String host, int port, Secrets secrets, boolean remote) {
  static final String ENDPOINT = "OPENCLI_ENDPOINT";
  static final String TOKEN_FILE = "OPENCLI_TOKEN_FILE";

  public static Address of(Endpoint endpoint) {
    return new Address("127.0.0.1", endpoint.port(), endpoint.secrets(), false);
  }

  public static boolean isTunnelled(Map<String, String> environment) {
    return !environment.getOrDefault(ENDPOINT, "").isEmpty();
  }

  /** The token is read anew each time, since it changes whenever the host starts. */
  public static Address ofTunnel(Map<String, String> environment) {
    Matcher endpoint =
        Pattern.compile("(?i)(?:(?:http|ws)://)?(127\\.0\\.0\\.1|localhost|\\[::1\\]):(\\d{1,5})/?")
            .matcher(environment.getOrDefault(ENDPOINT, "").strip());
    if (!endpoint.matches() || Integer.parseInt(endpoint.group(2)) > 0xFFFF) {
      throw Failure.usage(
          ENDPOINT
              + " must be a loopback address and port, such as 127.0.0.1:19825: the near end of an"
              + " SSH tunnel. The socket itself is not encrypted.");
    }
    Secrets secrets = Secrets.of(token(environment));
    return new Address(endpoint.group(1), Integer.parseInt(endpoint.group(2)), secrets, true);
  }

  public URI uri(String scheme, String path) {
    return URI.create(scheme + "://" + host + ":" + port + path);
  }

  public Failure unreachable() {
    return new Failure(
        ServerError.ENDPOINT_UNREACHABLE,
        "No host that knows this token answers at "
            + host
            + ":"
            + port
            + ". Check the tunnel. The host's port and token change whenever it starts.");
  }

  /** The file holds the bare token, or is a copy of the host's endpoint record. */
  private static String token(Map<String, String> environment) {
    String file = environment.getOrDefault(TOKEN_FILE, "");
    if (file.isEmpty()) {
      throw Failure.usage(ENDPOINT + " needs " + TOKEN_FILE + ", the file with the host's token.");
    }
    byte[] content = new Disk(Surroundings.ofThisProcess(environment)).read(file);
    Matcher token = Pattern.compile("\\b[0-9a-f]{64}\\b").matcher(new String(content, UTF_8));
    if (!token.find()) {
      throw Failure.usage(file + " holds no token. `opencli daemon token FILE` writes one.");
    }
    return token.group();
  }
}
