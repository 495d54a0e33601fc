package opencli.host.storage;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.network.NetworkError;
import opencli.host.network.TabSite;
import opencli.host.policy.Permits;
import opencli.host.port.Nothing;
import org.jspecify.annotations.Nullable;

/** {@code cookies}. DevTools reaches the whole profile's, so the bound to one site is kept here. */
public final class CookieCommands {
  private static final String KIND = "cookies";
  private static final CdpMethod<Jar> GET_ALL = new CdpMethod<>("Network.getAllCookies", Jar.class);
  private static final CdpMethod<Nothing> SET = CdpMethod.of("Network.setCookie");
  private static final CdpMethod<Nothing> DELETE = CdpMethod.of("Network.deleteCookies");

  private static final Param<String> NAME = Param.positional("name", "The cookie's name.");
  private static final Param<String> DOMAIN =
      Param.option(
          "domain",
          "A domain of the tab's site, subdomains included; by default only the tab's host.");
  private static final Param<String> PATH =
      Param.option("path", "The cookie's path; by default /.");
  private static final Param<Integer> MAX_AGE =
      Param.option(
          "max-age",
          Param.Type.COUNT,
          "Seconds until it expires; by default it ends with the browser.");
  private static final Param<Boolean> HTTP_ONLY =
      Param.flag("http-only", "Hide it from the page's scripts.");
  private static final Param<Boolean> SECURE = Param.flag("secure", "Send it only over HTTPS.");
  private static final Param<String> SAME_SITE =
      Param.option("same-site", Param.Type.oneOf("Strict", "Lax", "None"), "Its SameSite rule.");

  private record Jar(@Nullable List<@Nullable Cookie> cookies) {}

  private final CredentialFiles files;

  public CookieCommands(CredentialFiles files) {
    this.files = files;
  }

  public List<Command> all() {
    return List.of(
        Command.named("cookies list", Scope.PAGE, Access.READ_CREDENTIALS)
            .summary("List the cookies of the tab's site, with their values masked.")
            .runs(call -> list(call, ofSite(call))),
        Command.named("cookies get", Scope.PAGE, Access.READ_CREDENTIALS)
            .summary("Show one cookie of the tab's site.")
            .example("cookies get theme --reveal")
            .params(NAME)
            .runs(CookieCommands::get),
        Command.named("cookies set", Scope.PAGE, Access.WRITE_CREDENTIALS)
            .summary("Set a cookie on the tab's site. One that exists keeps its other attributes.")
            .example("cookies set theme dark")
            .params(NAME)
            .params(Values.PARAMS)
            .params(DOMAIN, PATH, MAX_AGE, HTTP_ONLY, SECURE, SAME_SITE)
            .runs(CookieCommands::set),
        Command.named("cookies clear", Scope.PAGE, Access.WRITE_CREDENTIALS)
            .summary(
                "Delete the cookies of this name, or all of the site's, which signs its owner out.")
            .example("cookies clear theme")
            .params(NAME.optional())
            .runs(CookieCommands::clear),
        Command.named("cookies export", Scope.PAGE, Access.READ_CREDENTIALS)
            .summary("Save the site's cookies, values and all, in the state folder.")
            .params(CredentialFiles.FILE, CredentialFiles.UNSAFE)
            .runs(this::export),
        Command.named("cookies import", Scope.PAGE, Access.WRITE_CREDENTIALS)
            .summary("Set the site's cookies from an export. Those of other sites are skipped.")
            .params(CredentialFiles.FILE, CredentialFiles.UNSAFE)
            .runs(this::importFile));
  }

  private static Reply list(Call call, List<Cookie> cookies) {
    return Reply.json(
        Fields.of("site", site(call).domain())
            .and("count", cookies.size())
            .and("cookies", cookies.stream().map(cookie -> cookie.describe(call)).toList()));
  }

  private static Reply get(Call call) {
    List<Cookie> named = named(call);
    if (named.isEmpty()) {
      throw notFound(call);
    }
    return Reply.json(
        named
            .get(0)
            .describe(call)
            .and(
                "others",
                named.size() > 1
                    ? named.stream().skip(1).map(other -> other.describe(call)).toList()
                    : null));
  }

  private static Reply set(Call call) {
    TabSite.Address page = TabSite.Address.of(call.tab());
    Optional<String> domain =
        call.find(DOMAIN).map(name -> name.startsWith(".") ? name : "." + name);
    Cookie before =
        named(call).stream()
            .filter(
                cookie ->
                    domain
                        .map(name -> name.equalsIgnoreCase("." + cookie.host()))
                        .orElseGet(() -> reaches(cookie, page)))
            .filter(cookie -> call.find(PATH).map(cookie.pathOrRoot()::equals).orElse(true))
            .findFirst()
            .orElse(
                new Cookie(
                    "",
                    "",
                    domain.orElse(page.host()),
                    call.find(PATH).orElse("/"),
                    null,
                    false,
                    false,
                    null,
                    null));
    Cookie cookie =
        new Cookie(
            call.get(NAME),
            Values.given(call),
            before.domain(),
            before.path(),
            call.find(MAX_AGE)
                .map(seconds -> System.currentTimeMillis() / 1000.0 + seconds)
                .orElse(before.expires()),
            call.get(HTTP_ONLY) || before.httpOnly(),
            call.get(SECURE) || before.secure(),
            call.find(SAME_SITE).orElse(before.sameSite()),
            before.partitionKey());
    if (!isReachable(call, cookie)) {
      throw new Failure(
          NetworkError.OTHER_SITE,
          "--domain must be on the tab's site, " + page.site().domain() + ".");
    }
    if (!store(call, List.of(cookie)).isEmpty()) {
      call.progress().mayHaveActed(false);
      throw new Failure(
          StorageError.COOKIE_REJECTED,
          "Chrome refused the cookie. Its name or value may be too long or have a barred character, or it may need --secure.");
    }
    return Reply.json(Fields.of("set", true).andAll(cookie.describe(call)));
  }

  private static Reply clear(Call call) {
    List<Cookie> cookies = call.has(NAME) ? named(call) : ofSite(call);
    if (call.has(NAME) && cookies.isEmpty()) {
      throw notFound(call);
    }
    call.progress().mayHaveActed(true);
    List<CompletableFuture<Nothing>> deleted =
        cookies.stream().map(cookie -> call.tab().root().send(DELETE, cookie.identity())).toList();
    deleted.forEach(reply -> call.tab().await(call.progress(), reply));
    return Reply.json(Fields.of("cleared", cookies.size()).and("site", site(call).domain()));
  }

  private Reply export(Call call) {
    List<Cookie> cookies = ofSite(call);
    String site = site(call).domain();
    Path file = files.write(call, KIND, site, Fields.of("site", site).and(KIND, cookies));
    return Reply.json(Fields.of("exported", cookies.size()).and("path", file.toString()));
  }

  private Reply importFile(Call call) {
    List<@Nullable Cookie> listed =
        files.read(call, KIND, site(call).domain(), Jar.class).cookies();
    if (listed == null) {
      throw CredentialFiles.invalid("The file", KIND);
    }
    List<Cookie> own = reachable(call, listed);
    if (own.isEmpty() && !listed.isEmpty()) {
      throw new Failure(
          NetworkError.OTHER_SITE,
          "The file has no cookie of the tab's site, " + site(call).domain() + ".");
    }
    List<Cookie> live = own.stream().filter(cookie -> !cookie.hasExpired()).toList();
    List<String> refused = store(call, live);
    if (!refused.isEmpty()) {
      throw new Failure(
              StorageError.COOKIE_REJECTED,
              "Chrome refused some of the cookies. The others are set.")
          .with("refused", refused)
          .with("imported", live.size() - refused.size());
    }
    return Reply.json(
        Fields.of("imported", live.size())
            .and("expired", own.size() > live.size() ? own.size() - live.size() : null)
            .and("other_sites", listed.size() > own.size() ? listed.size() - own.size() : null));
  }

  /** Returns the names of those that the browser does not have afterwards. */
  private static List<String> store(Call call, List<Cookie> cookies) {
    String scheme = TabSite.Address.of(call.tab()).scheme();
    call.progress().mayHaveActed(true);
    List<CompletableFuture<Nothing>> sent =
        cookies.stream()
            .map(
                cookie ->
                    call.tab()
                        .root()
                        .send(SET, cookie.toSet(scheme))
                        .exceptionally(refused -> new Nothing()))
            .toList();
    sent.forEach(reply -> call.tab().await(call.progress(), reply));
    List<Cookie> stored = ofSite(call);
    return cookies.stream()
        .filter(cookie -> !cookie.hasExpired() && stored.stream().noneMatch(cookie::isSameAs))
        .map(Cookie::name)
        .toList();
  }

  /** Those that the tab's own host gets come first. */
  private static List<Cookie> named(Call call) {
    TabSite.Address page = TabSite.Address.of(call.tab());
    return ofSite(call).stream()
        .filter(cookie -> cookie.name().equals(call.get(NAME)))
        .sorted(Comparator.comparing(cookie -> !reaches(cookie, page)))
        .toList();
  }

  private static List<Cookie> ofSite(Call call) {
    return reachable(
        call, requireNonNull(call.tab().call(call.progress(), GET_ALL, Map.of()).cookies()));
  }

  private static List<Cookie> reachable(Call call, List<@Nullable Cookie> cookies) {
    TabSite site = site(call);
    List<Cookie> own = new ArrayList<>();
    for (Cookie cookie : cookies) {
      if (cookie != null && cookie.host().endsWith(site.domain()) && isReachable(call, cookie)) {
        own.add(cookie);
      }
    }
    own.sort(
        Comparator.comparing(Cookie::name)
            .thenComparing(Cookie::domain)
            .thenComparing(Cookie::pathOrRoot));
    return own;
  }

  /** The owner may have barred a sibling of the tab's host. */
  private static boolean isReachable(Call call, Cookie cookie) {
    TabSite.Address page = TabSite.Address.of(call.tab());
    return cookie.host().matches("[\\w.-]+|\\[[\\p{XDigit}:]+]")
        && cookie.belongsTo(page.site())
        && (reaches(cookie, page)
            || Permits.of(call.tab()).mayRead(page.scheme() + cookie.host() + "/"));
  }

  private static boolean reaches(Cookie cookie, TabSite.Address page) {
    return page.host().equals(cookie.host())
        || (cookie.domain().startsWith(".") && page.host().endsWith(cookie.domain()));
  }

  private static TabSite site(Call call) {
    return TabSite.Address.of(call.tab()).site();
  }

  private static Failure notFound(Call call) {
    return new Failure(
            StorageError.COOKIE_NOT_FOUND,
            "The site has no cookie named " + Json.write(call.get(NAME)) + ".")
        .hint(call.hint("cookies", "list"));
  }
}
