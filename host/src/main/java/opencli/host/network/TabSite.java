package opencli.host.network;

import com.google.common.base.Ascii;
import com.google.common.net.InternetDomainName;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.failure.Failure;
import opencli.host.tab.Tab;

/**
 * A registrable domain, such as {@code example.co.uk}: the bound of what a tab's session reaches.
 */
public record TabSite(String domain) {
  /** For URLs as Chrome spells them, which {@link URI} often refuses. */
  private static final Pattern WEB_URL =
      Pattern.compile("((?:http|ws)s?://)(?:[^/?#]*@)?((\\[[^]]*]|[^:/?#]*)[^/?#]*)([^?#]*)");

  private static final Pattern IP_ADDRESS = Pattern.compile("[\\d.]+|\\[.*");

  /** The parts of a web address. The authority has the port and no user. */
  public record Address(String scheme, String authority, String host, String path) {
    public static Optional<Address> of(String url) {
      Matcher parts = WEB_URL.matcher(url);
      return parts.lookingAt()
          ? Optional.of(new Address(parts.group(1), parts.group(2), parts.group(3), parts.group(4)))
          : Optional.empty();
    }

    /** Where the tab is. Fails on a blank tab or a {@code data:} page, which have no site. */
    public static Address of(Tab tab) {
      return of(tab.frames().main().url())
          .orElseThrow(
              () ->
                  new Failure(
                      NetworkError.OTHER_SITE,
                      "The tab shows no http or https page, so it has no site."));
    }

    public String origin() {
      return scheme + authority;
    }

    public TabSite site() {
      return ofHost(host);
    }
  }

  /** A cookie's domain may start with a dot. */
  public static TabSite ofHost(String host) {
    String name = Ascii.toLowerCase(host.startsWith(".") ? host.substring(1) : host);
    if (IP_ADDRESS.matcher(name).matches() || !InternetDomainName.isValid(name)) {
      return new TabSite(name);
    }
    InternetDomainName parsed = InternetDomainName.from(name);
    if (parsed.hasPublicSuffix()) {
      return new TabSite(
          parsed.isUnderPublicSuffix() ? parsed.topPrivateDomain().toString() : name);
    }
    // As in browsers, an unlisted last label is a public suffix.
    List<String> labels = parsed.parts();
    return new TabSite(
        String.join(".", labels.subList(Math.max(0, labels.size() - 2), labels.size())));
  }

  public boolean hasUrl(String url) {
    return Address.of(url).filter(address -> address.site().equals(this)).isPresent();
  }
}
