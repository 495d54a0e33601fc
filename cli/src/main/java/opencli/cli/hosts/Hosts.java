package opencli.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.ProfileChoice;
import opencli.host.profile.ProfileNames;
import opencli.host.progress.Progress;
import opencli.host.server.HostLog;
import opencli.host.server.HostStatus;
import org.jspecify.annotations.Nullable;

/** This user's hosts, one for each browser profile that runs the extension. */
public final class Hosts {
  private static final Duration POLL = Duration.ofMillis(40);
  private static final int REPLY_MILLIS = 5000;

  private final Home home;
  private final Endpoints endpoints;

  public Hosts(Home home) {
    this.home = home;
    this.endpoints = new Endpoints(home);
  }

  /** The hosts that answer now. */
  public List<HostStatus> live() {
    return endpoints.published().stream().flatMap(endpoint -> status(endpoint).stream()).toList();
  }

  /** The same, having woken stopped hosts and waited for a first one that is on its way. */
  public List<HostStatus> awaitLive() {
    return await(Patience.DEFAULT, () -> Optional.of(live()).filter(hosts -> !hosts.isEmpty()))
        .orElse(List.of());
  }

  /** Wakes stopped hosts, then tries until there is a result or no host is left to wait for. */
  public <T> Optional<T> await(Patience patience, Supplier<Optional<T>> attempt) {
    Progress blind = Progress.unattended(patience.blind());
    Progress hopeful = Progress.unattended(patience.hopeful());
    while (true) {
      endpoints.wake();
      Optional<T> result = attempt.get();
      if (result.isPresent() || hopeful.isExpired() || (blind.isExpired() && !isOneComing())) {
        return result;
      }
      hopeful.pause(POLL);
    }
  }

  /** Why no host answers. */
  public Failure diagnose() {
    String log = " The log is " + HostLog.file(home) + ".";
    String cause =
        endpoints
            .startFailure()
            .map(reason -> "The host could not start: " + reason)
            .orElseGet(
                () ->
                    isOneComing()
                        ? "A browser is running, but its host does not answer." + log
                        : "No browser is connected. Start Chrome with the opencli extension turned"
                            + " on, or run `opencli launch` for a separate browser.");
    return new Failure(CommonError.EXTENSION_NOT_CONNECTED, cause).hint(Hint.opencli("doctor"));
  }

  /** Runs one command line on a given host, and returns its result. */
  @CanIgnoreReturnValue
  public JsonNode run(HostStatus host, String... words) {
    JsonNode reply =
        Endpoint.read(endpoints.file(host.profile()))
            .flatMap(endpoint -> request(endpoint, "/command", Fields.of("argv", words)))
            .orElseThrow(this::diagnose);
    if (reply.has("error")) {
      throw new Failure(CommonError.BROWSER_ERROR, reply.at("/error/message").asText())
          .with("cause", reply.at("/error/code").asText());
    }
    return reply.path("result");
  }

  Optional<HostStatus> status(Endpoint endpoint) {
    return request(endpoint, "/status", null).map(reply -> Json.bind(reply, HostStatus.class));
  }

  /** A GET, or with a body a POST, which is never sent twice. Empty if the host does not answer. */
  Optional<JsonNode> request(Endpoint endpoint, String path, @Nullable Fields body) {
    Address address = Address.of(endpoint);
    if (!HostLink.isHost(address)) {
      return Optional.empty();
    }
    try {
      HttpURLConnection http =
          (HttpURLConnection) address.uri("http", path).toURL().openConnection(Proxy.NO_PROXY);
      http.setReadTimeout(REPLY_MILLIS);
      http.setRequestProperty("Authorization", "Bearer " + endpoint.secrets().token());
      http.setRequestProperty("Connection", "close");
      if (body != null) {
        byte[] json = Json.write(body).getBytes(UTF_8);
        http.setDoOutput(true);
        http.setFixedLengthStreamingMode(json.length);
        http.getOutputStream().write(json);
      }
      try (InputStream reply = http.getInputStream()) {
        return Optional.of(Json.MAPPER.readTree(reply));
      }
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The host of the profile that a command means, unless that has yet to start. */
  public Optional<Endpoint> choose(Optional<String> asked, String command) {
    List<Endpoint> expected = endpoints.expected();
    // In a sandbox that hides other processes, no browser seems to be running.
    List<String> running =
        (expected.isEmpty() ? endpoints.published() : expected)
            .stream().map(Endpoint::profile).toList();
    return running.isEmpty()
        ? Optional.empty()
        : new ProfileChoice(ProfileNames.load(home), running, endpoints::isOneStarting)
            .choose(asked, command)
            .flatMap(id -> Endpoint.read(endpoints.file(id)));
  }

  private boolean isOneComing() {
    return endpoints.startFailure().isEmpty()
        && (endpoints.isOneStarting() || !endpoints.expected().isEmpty());
  }
}
