package opencli.host.network;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.text.Urls;

/** Names requests. A name is given once, when the request starts, and never changes. */
final class Keys {
  private static final int MAX_LENGTH = 200;
  private static final int MAX_NAMES = 20_000;
  private static final int SEARCHED_CHARS = 100_000;
  private static final Pattern NAMED_OPERATION =
      Pattern.compile("(?:\"operationName\"\\s*:\\s*\"|[?&]operationName=)(\\w{1,80})");
  private static final Pattern QUERY_TEXT =
      Pattern.compile(
          "(?:\"query\"\\s*:\\s*\"|[?&]query=|^)(?:\\s|\\\\[nrt]){0,80}+(?:query|mutation|subscription)\\s+(\\w{1,80})\\s*[({@]");
  private static final Pattern OPERATION_IN_PATH = Pattern.compile("/graphql/(?:[^/]+/)?([^/]+)");

  private final Map<String, Integer> uses = new LinkedHashMap<>(16, 0.75f, true);

  String next(String method, String url, Body sent) {
    String name = Ascii.truncate(name(method, url, sent), MAX_LENGTH, "...");
    int use = uses.merge(name, 1, Integer::sum);
    if (uses.size() > MAX_NAMES) {
      uses.remove(uses.keySet().iterator().next());
    }
    return use == 1 ? name : name + "#" + use;
  }

  void clear() {
    uses.clear();
  }

  private static String name(String method, String url, Body sent) {
    TabSite.Address address = TabSite.Address.of(url).orElseThrow();
    // What follows a semicolon can be a session id.
    String path = Splitter.on(';').splitToList(address.path()).get(0);
    Matcher inPath = OPERATION_IN_PATH.matcher(path);
    String text = Ascii.truncate(sent.text(), SEARCHED_CHARS, "");
    boolean graphql =
        path.contains("graphql") || path.contains("gql") || text.contains("\"query\"");
    String operations = graphql ? operations(text.isEmpty() ? Urls.decode(url) : text) : "";
    if (!operations.isEmpty()) {
      return operations;
    }
    return inPath.find() ? inPath.group(1) : method + " " + address.authority() + path;
  }

  /** A batch has several. */
  private static String operations(String text) {
    return Stream.of(NAMED_OPERATION, QUERY_TEXT)
        .map(
            pattern ->
                pattern
                    .matcher(text)
                    .results()
                    .map(match -> match.group(1))
                    .distinct()
                    .collect(Collectors.joining("+")))
        .filter(names -> !names.isEmpty())
        .findFirst()
        .orElse("");
  }
}
