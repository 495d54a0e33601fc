package opencli.installer.bench;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The pages that are timed, each in a size that the caller picks. */
final class Pages {
  private static final List<String> WORDS =
      List.of(
          "agenda",
          "balance",
          "courier",
          "deposit",
          "estimate",
          "forecast",
          "guest",
          "holiday",
          "minutes",
          "parcel",
          "quote",
          "renewal");

  private Pages() {}

  static String inbox(int rows) {
    Random random = new Random(rows);
    return """
        <header><input id=search aria-label=Search><button id=refresh onclick="report('refreshed')">Refresh</button>
        <button onclick="draft.hidden = false">Compose</button></header>
        <form id=draft hidden onsubmit="hidden = true; report('sent', subject.value); reset(); return false">
        <input aria-label=Recipient><input name=subject aria-label=Subject><textarea aria-label=Message></textarea><button>Send now</button></form>
        <main><table>%s</table></main>
        """
        .formatted(
            repeat(
                rows,
                i ->
                    """
        <tr><td><input type=checkbox aria-label="Select %d"><td><button aria-label=Star><svg width=12 height=12></svg></button>
        <td><div><span>Sender %d</span></div><td><div><a href=#m%d><span>%s</span></a><span> - %s</span></div><td><time>May %d</time>
        """
                        .formatted(i, i, i, words(random, 4), words(random, 7), i % 28 + 1)));
  }

  /** The inbox, under one of each kind of control. */
  static String workbench(int rows) {
    return """
        <select id=priority><option>Low<option>High</select><input id=flag type=checkbox><input id=file type=file>
        <b id=card draggable=true>Card</b> <b id=pile ondragover="return false" ondrop="return false">Pile</b>
        """
        + inbox(rows);
  }

  static String article(int sections) {
    Random random = new Random(sections);
    return "<article>"
        + repeat(
            sections,
            i ->
                "<h2>Part "
                    + i
                    + "</h2>"
                    + repeat(
                        5,
                        p ->
                            "<p>"
                                + words(random, 40)
                                + " <a href=#"
                                + i
                                + ">"
                                + words(random, 2)
                                + "</a> <em>"
                                + words(random, 20)
                                + "</em></p>"));
  }

  static String gallery(int cards) {
    return "<script type=module src=/lib/@shoelace-style/shoelace/cdn/shoelace.js></script><link rel=stylesheet href=/lib/@shoelace-style/shoelace/cdn/themes/light.css>"
        + repeat(
            cards,
            i ->
                "<sl-card><sl-input label='Name "
                    + i
                    + "'></sl-input><sl-switch>Alerts</sl-switch><sl-button>Save "
                    + i
                    + "</sl-button></sl-card>");
  }

  static String frames(int count) {
    return repeat(
        count,
        i ->
            "<iframe width=200 height=80 src='http://"
                + (i % 2 == 0 ? "app" : "other")
                + ".localhost:{PORT}/widget'></iframe>");
  }

  /** Loads a hundred images and makes twenty requests. */
  static String heavy() {
    return repeat(100, i -> "<img src=/image?" + i + ">")
        + "<script>for (let i = 0; i < 20; i++) fetch('/data?' + i)</script>"
        + inbox(50);
  }

  private static String words(Random random, int count) {
    return random
        .ints(count, 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining(" "));
  }

  private static String repeat(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
  }
}
