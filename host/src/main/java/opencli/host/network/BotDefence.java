package opencli.host.network;

import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.host.json.Fields;

/** Products that screen a site's visitors, by the marks that they leave on a load. */
enum BotDefence {
  ALIYUN_WAF("acw_sc__v2|acw_tc|ssxmod_itna2?", "aliyun_waf|acw_sc__v2"),
  CLOUDFLARE(
      "__cf_bm|cf_clearance", "/cdn-cgi/challenge-platform/|cf-chl-|challenges\\.cloudflare\\.com"),
  AKAMAI("_abck|bm_sz|bm_sv|ak_bmsc", "/akam/\\d+/"),
  GEETEST("geetest.*", "initGeetest|static\\.geetest\\.com");

  private final String cookies;
  private final String markup;

  BotDefence(String cookies, String markup) {
    this.cookies = cookies;
    this.markup = markup;
  }

  static Fields detect(List<Exchange> load, EntryView view) {
    for (BotDefence defence : values()) {
      List<String> evidence = defence.evidence(load, view);
      if (!evidence.isEmpty()) {
        return Fields.of("detected", true)
            .and("vendor", Ascii.toLowerCase(defence.name()))
            .and("evidence", evidence)
            .and(
                "implication",
                "Requests from outside the browser may be refused. Use `fetch`, and `handover` for a challenge.");
      }
    }
    return Fields.of("detected", false)
        .and("vendor", NullNode.getInstance())
        .and("evidence", List.of())
        .and("implication", "No known screening product was seen.");
  }

  private List<String> evidence(List<Exchange> load, EntryView view) {
    Pattern inMarkup = Pattern.compile(markup);
    Stream<String> named =
        load.stream()
            .map(
                entry ->
                    entry.requestHeaders().get("cookie")
                        + ";"
                        + entry.responseHeaders.get("set-cookie"))
            .flatMap(Splitter.onPattern("[;\\n]").trimResults()::splitToStream)
            .map(pair -> pair.replaceFirst("=.*", ""))
            .filter(Pattern.compile(cookies).asMatchPredicate())
            .map(name -> "cookie:" + name);
    Stream<String> written =
        load.stream()
            .filter(entry -> inMarkup.matcher(entry.body.text()).find())
            .map(entry -> "body:" + view.shortUrl(entry));
    return Stream.concat(named, written).distinct().limit(10).toList();
  }
}
