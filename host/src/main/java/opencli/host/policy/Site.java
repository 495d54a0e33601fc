package opencli.host.policy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.net.IDN;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.command.Param;

/**
 * A host with its subdomains.
 *
 * @param port 0 for any port; also what the URL of a page on 80 or 443 has
 */
record Site(String host, int port) {
  /** Of two sites that cover the same page, the greater is the narrower. */
  static final Comparator<Site> NARROWNESS = Comparator.comparingInt(Site::narrowness);

  static final Param.Type<Site> TYPE =
      new Param.Type<>(
          "string", "a site, such as example.com or localhost:3000", List.of(), Site::parse);

  private static final Pattern AUTHORITY =
      Pattern.compile(
          "(?i)(?:blob:)?(?:https?|wss?):[/\\\\]*+(?:[^/\\\\?#]*@)?+(\\[[^\\]]*+]|[^:/\\\\?#]++)(?::(\\d{0,5}+))?+(?:[/\\\\?#]|$)");
  private static final Pattern HOST = Pattern.compile("[\\w-][\\w.-]*+|\\[[0-9a-f:]++]");
  private static final int MAX_PORT = 65_535;

  /** Empty for a page that no server sent, such as {@code about:blank}. */
  static Optional<Site> ofUrl(String url) {
    Matcher match = AUTHORITY.matcher(url);
    if (!match.lookingAt()) {
      return Optional.empty();
    }
    int port = match.group(2) == null ? 0 : Integer.parseInt("0" + match.group(2));
    String host = CharMatcher.is('.').trimTrailingFrom(Ascii.toLowerCase(match.group(1)));
    return Optional.of(new Site(host, port == 80 || port == 443 ? 0 : port));
  }

  /** Reads a site as people write it: a host, {@code *.host}, or any URL on it. */
  static Optional<Site> parse(String word) {
    String bare = word.strip().replaceFirst("^(?:(?i:https?)://)?(?:\\*?\\.)?", "");
    try {
      return ofUrl("http://" + bare)
          .map(site -> new Site(IDN.toASCII(site.host, IDN.ALLOW_UNASSIGNED), site.port))
          .filter(site -> !bare.contains("://") || bare.indexOf('/') < bare.indexOf("://"))
          .filter(site -> HOST.matcher(site.host).matches() && site.port <= MAX_PORT);
    } catch (IllegalArgumentException notAHostName) {
      return Optional.empty();
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Site of(String word) {
    return parse(word).orElseThrow(() -> new IllegalArgumentException("Not a site: " + word));
  }

  boolean covers(Site other) {
    return (port == 0 || port == other.port)
        && (other.host.equals(host) || other.host.endsWith("." + host));
  }

  int narrowness() {
    return 2 * (CharMatcher.is('.').countIn(host) + 1) + (port == 0 ? 0 : 1);
  }

  @JsonValue
  @Override
  public String toString() {
    return port == 0 ? host : host + ":" + port;
  }
}
