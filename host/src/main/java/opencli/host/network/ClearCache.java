package opencli.host.network;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.host.port.ExtensionCall;
import opencli.host.port.Nothing;

/**
 * {@code clear-cache}. DevTools can only empty the whole profile's cache, so the extension does it.
 */
final class ClearCache {
  private static final ExtensionCall<Nothing> CLEAR = ExtensionCall.of("cache.clear");

  private ClearCache() {}

  static Command command() {
    return Command.named("clear-cache", Scope.PAGE, Access.WRITE)
        .summary("Empty the browser's HTTP cache for the tab's site. Cookies and storage stay.")
        .timeout(Duration.ofSeconds(30))
        .runs(ClearCache::clear);
  }

  private static Reply clear(Call call) {
    TabSite.Address page = TabSite.Address.of(call.tab());
    Stream<TabSite.Address> used =
        NetworkLog.of(call.tab()).entries().stream()
            .flatMap(entry -> TabSite.Address.of(entry.request.url()).stream());
    List<String> origins =
        Stream.concat(Stream.of(page), used)
            .map(TabSite.Address::origin)
            .distinct()
            .filter(origin -> origin.startsWith("http") && page.site().hasUrl(origin))
            .toList();
    call.tab().root().port().call(call.progress(), CLEAR, Map.of("origins", origins));
    return Reply.json(Fields.of("cleared", true).and("origins", origins));
  }
}
