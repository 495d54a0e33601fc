package opencli.host.sitemap;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.failure.Failure;
import opencli.host.json.Json;

/**
 * A URL or a URL pattern in its parts. {@link URI} refuses both placeholders and much that Chrome
 * allows, so this only splits.
 */
public record Address(String scheme, String authority, String path, String query, String fragment) {
  /** From RFC 3986, appendix B, with a scheme that needs its slashes. It matches any text. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:(?:([^:/?#]++):)?//([^/?#]*+))?([^?#]*+)(?:\\?([^#]*+))?(?:#(.*))?", Pattern.DOTALL);

  public static Address of(String url) {
    Matcher parts = PARTS.matcher(url.strip());
    Preconditions.checkState(parts.matches());
    Function<Integer, String> part = group -> Objects.requireNonNullElse(parts.group(group), "");
    String authority = part.apply(2).toLowerCase(Locale.ROOT);
    return new Address(
        part.apply(1).toLowerCase(Locale.ROOT),
        authority.substring(authority.lastIndexOf('@') + 1),
        part.apply(3),
        part.apply(4),
        part.apply(5));
  }

  /** Reads a host as a sitemap declares it: bare, with a port, or as a whole URL. */
  static Address ofHost(String host) {
    return of(host.contains("//") ? host : "//" + host);
  }

  /** An address that a user typed, where https goes without saying. */
  public static Address ofWeb(String typed) {
    Address url = of(typed.contains("://") ? typed : "https://" + typed);
    if (!url.isWeb() || url.authority().matches(".*\\s.*")) {
      throw Failure.usage(Json.write(typed) + " is not an http or https address.");
    }
    return url;
  }

  public String spelled() {
    return resolve(fragment.isEmpty() ? "" : "#" + fragment);
  }

  public boolean isWeb() {
    return (scheme.equals("http") || scheme.equals("https")) && !authority.isEmpty();
  }

  public String origin() {
    return scheme + "://" + authority;
  }

  /** The host's name without its port, a leading {@code www.} or a final dot. */
  public String host() {
    return authority.replaceFirst("\\.?(:\\d*)?$", "").replaceFirst("^www\\.", "");
  }

  /** Whether this is the other's host or one under it, and on its port if it names one. */
  boolean isUnder(Address other) {
    String parent = other.host().replaceFirst("^\\*\\.", "");
    return (host().equals(parent) || host().endsWith("." + parent)) && hasPortOf(other);
  }

  boolean hasPortOf(Address other) {
    String wanted = other.port();
    return wanted.isEmpty()
        || wanted.equals(port().isEmpty() ? (scheme.equals("https") ? "443" : "80") : port());
  }

  /** {@code acme} for {@code mail.acme.co.uk}. An unlisted ending counts as a public suffix. */
  public String registrableName() {
    String host = host();
    if (InetAddresses.isUriInetAddress(host)) {
      return host;
    }
    if (InternetDomainName.isValid(host) && InternetDomainName.from(host).isUnderPublicSuffix()) {
      return InternetDomainName.from(host).topPrivateDomain().parts().get(0);
    }
    List<String> labels = Splitter.on('.').splitToList(host);
    return labels.get(Math.max(0, labels.size() - 2));
  }

  /** Where a link on this page would lead. The browser folds any dot segments. */
  public String resolve(String link) {
    if (link.isEmpty() || link.startsWith("#")) {
      return origin() + path + (query.isEmpty() ? "" : "?" + query) + link;
    }
    if (link.startsWith("?")) {
      return origin() + path + link;
    }
    if (link.startsWith("/")) {
      return link.startsWith("//") ? scheme + ":" + link : origin() + link;
    }
    return origin() + (path.isEmpty() ? "/" : path.substring(0, path.lastIndexOf('/') + 1)) + link;
  }

  private String port() {
    int colon = authority.lastIndexOf(':');
    String port = colon < 0 ? "" : authority.substring(colon + 1);
    return port.matches("\\d+") ? port : "";
  }
}
