package opencli.host.storage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.json.Fields;
import opencli.host.network.TabSite;
import org.jspecify.annotations.Nullable;

/**
 * A cookie, in the form that DevTools, Playwright and Puppeteer share.
 *
 * @param domain starts with a dot if subdomains get the cookie too
 * @param expires in epoch seconds; absent or negative if it ends with the browser
 */
record Cookie(
    String name,
    String value,
    String domain,
    @Nullable String path,
    @JsonAlias("expirationDate") @Nullable Double expires,
    boolean httpOnly,
    boolean secure,
    @Nullable String sameSite,
    @Nullable JsonNode partitionKey) {
  Cookie {
    requireNonNull(name);
    requireNonNull(value);
    requireNonNull(domain);
  }

  String host() {
    return domain.startsWith(".") ? domain.substring(1) : domain;
  }

  String pathOrRoot() {
    return Objects.requireNonNullElse(path, "/");
  }

  /** Whether it is the site's, and not one that the site keeps as a frame inside another. */
  boolean belongsTo(TabSite site) {
    return TabSite.ofHost(domain).equals(site)
        && (partitionKey == null
            || partitionKey.isNull()
            || site.hasUrl(partitionKey.path("topLevelSite").asText()));
  }

  boolean isSameAs(Cookie other) {
    return name.equals(other.name)
        && value.equals(other.value)
        && host().equalsIgnoreCase(other.host())
        && pathOrRoot().equals(other.pathOrRoot());
  }

  boolean hasExpired() {
    return expires != null && expires > 0 && expires * 1000 < System.currentTimeMillis();
  }

  /** The parameters of {@code Network.deleteCookies}. */
  Fields identity() {
    return Fields.of("name", name)
        .and("domain", domain)
        .and("path", pathOrRoot())
        .and("partitionKey", partition());
  }

  /** The parameters of {@code Network.setCookie}. A URL without a domain keeps it to one host. */
  Fields toSet(String scheme) {
    return Fields.of("name", name)
        .and("value", value)
        .and("url", (secure ? "https://" : scheme) + host() + "/")
        .and("domain", domain.startsWith(".") ? domain : null)
        .and("path", pathOrRoot())
        .and("expires", lasts() ? expires : null)
        .and("httpOnly", httpOnly)
        .and("secure", secure)
        .and(
            "sameSite",
            Stream.of("Strict", "Lax", "None")
                .filter(word -> word.equalsIgnoreCase(sameSite))
                .findFirst()
                .orElse(null))
        .and("partitionKey", partition());
  }

  Fields describe(Call call) {
    return Fields.of("name", name)
        .and("value", Values.shown(call, value))
        .and("domain", domain)
        .and("path", pathOrRoot())
        .and(
            "expires",
            lasts() ? Instant.ofEpochSecond(requireNonNull(expires).longValue()).toString() : null)
        .flag("httpOnly", httpOnly)
        .flag("secure", secure)
        .and("sameSite", sameSite);
  }

  private boolean lasts() {
    return expires != null && expires > 0;
  }

  private @Nullable JsonNode partition() {
    return partitionKey != null && partitionKey.isObject() ? partitionKey : null;
  }
}
