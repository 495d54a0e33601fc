package opencli.installer.e2e.soak;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.LoopbackServer;

/** The soak's site. Every tab shows the same controls, so a command on a wrong tab would land. */
final class Desk implements AutoCloseable {
  static final int SESSIONS = 8;
  static final int BUTTONS_EACH = 6;

  /** The request is synchronous, so the server has a write before its handler returns. */
  private static final String PAGE =
      """
      <title></title><input id="note" aria-label="Note" oninput="if (this.value) save(this.value)"><p>%s
      <script>
        const tab = document.title = new URLSearchParams(location.search).get('tab');
        function save(key) {
          const request = new XMLHttpRequest();
          request.open('POST', `/write?tab=${tab}&key=${key}`, false);
          request.send();
        }
      </script>
      """;

  private final LoopbackServer server;

  Desk(Ledger ledger) {
    Answer page =
        Answer.bareHtml(
            "<!doctype html>"
                + PAGE.formatted(
                    IntStream.range(0, SESSIONS * BUTTONS_EACH)
                        .mapToObj(
                            i ->
                                "<button id=%1$s onclick='save(id)'>Send %1$s</button>"
                                    .formatted(button(i)))
                        .collect(Collectors.joining())));
    server =
        new LoopbackServer(
            LoopbackServer.answering(
                visit -> {
                  if (!visit.path().equals("/write")) {
                    return page;
                  }
                  ledger.arrived(visit.parameter("key"), visit.parameter("tab"));
                  return Answer.json("{}");
                }));
  }

  static String button(int number) {
    return "b%02d".formatted(number);
  }

  /** Each site has its own process, so a move between two of them swaps processes. */
  String url(String site, String tab) {
    return "http://" + site + ".localhost:" + server.port() + "/?tab=" + tab + "&end";
  }

  @Override
  public void close() {
    server.close();
  }
}
