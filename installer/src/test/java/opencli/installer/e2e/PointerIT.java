package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PointerIT extends EndToEnd {
  private static final String PAY =
      "<button id=pay onclick=\"report('paid', event.isTrusted)\">Pay</button>";

  private void bindInBackground(String html) {
    bind(html);
    owner.lookAway();
  }

  private JsonNode refused(String code, String... words) {
    JsonNode error =
        agent.fails(
            code,
            Stream.concat(Stream.of(words), Stream.of("--timeout", "250")).toArray(String[]::new));
    assertThat(error.path("effect").asText()).isEqualTo("none");
    return error;
  }

  @Test
  void obstaclesAreNamedAndOnlyForceGetsPast() {
    bindInBackground(
        PAY
            + """
        <button id=off disabled>Off</button><div aria-disabled=true><span role=button id=aria onclick="report('harm')">Aria</span></div>
        <span id=wrap><button disabled>Inner</button></span>
        <button id=unseen hidden>Unseen</button>
        <style>#wrap { position:relative; z-index:1; display:inline-flex }</style>
        <div style="position:fixed;inset:0" onclick="report('harm')">Accept all cookies</div>
        """);

    assertThat(refused("covered", "click", "#pay").path("message").asText())
        .contains("Accept all cookies");
    refused("disabled", "click", "#off");
    refused("disabled", "click", "#aria");
    refused("disabled", "click", "#wrap");
    refused("not_visible", "click", "#unseen");
    refused("disabled", "click", "#off", "--force");
    assertThat(agent.json("click", "#pay", "--force").path("click_method").asText())
        .isEqualTo("js");

    site.expectExactly("paid", false);
    site.never("harm");
  }

  @Test
  void somethingThatAppearsUnderThePointerGetsNoClick() {
    bindInBackground(
        """
        <button id=pay onclick="report('paid')" onmouseover="trap.hidden = false">Pay</button>
        <button id=trap hidden style="position:fixed;inset:0;width:100%" onpointerdown="report('harm')" onclick="report('harm')">Donate</button>
        """);

    refused("covered", "click", "#pay");

    site.never("harm");
    site.never("paid");
  }

  @Test
  void aRowIsClickedBesideTheControlsInItAlsoThoseThatHoverAdds() {
    bindInBackground(
        """
        <style>li { position:relative; height:60px; cursor:pointer } li > * { position:absolute; inset:10px 40% }
        li:not(:hover) .late { display:none }</style>
        <ul><li id=a onclick="report('row', id)">Rent<button onclick="report('harm')">Delete</button>
        <li id=b onclick="report('row', id)">Taxes<button class=late onclick="report('harm')">Delete</button></ul>
        """);

    agent.ok("click", "#a");
    agent.ok("click", "#b");

    site.expectExactly("row", "a", "b");
    site.never("harm");
  }

  @Test
  void aMessageThatBlurShowsDoesNotLoseTheClick() {
    bindInBackground(
        """
        <input aria-label=Sum onblur="note.hidden = false"><p id=note hidden style="height:80px" onclick="report('harm')">Check the sum</p><br>
        """
            + PAY);
    agent.ok("fill", "Sum", "12");

    agent.ok("click", "Pay");

    site.expectExactly("paid", true);
    site.never("harm");
  }

  @Test
  void aButtonThatDodgesOrIsRedrawnOnThePressIsNotReportedAsClicked() {
    bindInBackground(
        """
        <button id=dodge onmousedown="style.marginLeft = '300px'" onclick="report('harm')">Dodge</button>
        <p><button id=redraw onmousedown="outerHTML = outerHTML" onclick="report('harm')">Redraw</button>
        """);

    assertThat(agent.fails("click_missed", "click", "#dodge").path("effect").asText())
        .isEqualTo("unknown");
    agent.fails("click_missed", "click", "#redraw");

    site.never("harm");
  }

  @Test
  void waitsForTheElementToArriveSettleAndBeEnabled() {
    bindInBackground(
        """
        <button id=go onclick="setTimeout(() => {
          document.body.insertAdjacentHTML('beforeend', '<button id=late disabled>Late</button>');
          const slide = late.animate([{translate: '600px'}, {translate: '0'}], 400);
          late.onclick = () => report('state', slide.playState);
          setTimeout(() => late.disabled = false, 100);
        }, 100)">Go</button>
        """);
    agent.ok("click", "#go");

    agent.ok("click", "#late");

    site.expectExactly("state", "finished");
  }

  @Test
  void scrollsOutFromUnderStickyBarsInNestedPanes() {
    bindInBackground(
        """
        <div style="height:2000px"></div><div style="position:fixed;inset:35vh 0;z-index:9" onclick="report('harm')">Bar</div>
        <div style="height:200px;width:300px;overflow:auto;scroll-behavior:smooth"><div style="margin:900px;width:99px">%s</div></div>
        <div style="height:2000px"></div>
        """
            .formatted(PAY));

    agent.ok("click", "Pay");

    site.expectExactly("paid", true);
    site.never("harm");
  }

  @Test
  void reachesThroughTransformedFramesOfSeveralSites() {
    site.page(
        "/inner",
        "<body onclick=\"event.target == pay || report('harm')\"><div style='height:900px'></div>"
            + PAY);
    site.page(
        "/middle",
        "<div style='height:700px'></div><iframe style='zoom:1.3;border:9px solid;padding:7px' src='http://bank.localhost:{PORT}/inner'></iframe>");
    bindInBackground(
        """
        <div style="height:1500px"></div>
        <iframe style="transform:rotate(8deg) scale(.8);margin:60px" width=600 height=400 src="http://shop.localhost:{PORT}/middle"></iframe>
        <script>when('cover', () => document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0">Survey</div>'))</script>
        """);

    agent.ok("hover", "Pay");
    agent.ok("click", "--role", "button", "--name", "Pay");
    site.cue("cover");
    assertThat(refused("covered", "click", "Pay").path("message").asText()).contains("Survey");

    site.expectExactly("paid", true);
    site.never("harm");
  }

  @Test
  void buttonsModifiersOffsetsAndTheRawMouseArrive() {
    bindInBackground(
        """
        <canvas id=c style="position:fixed;left:100px;top:100px;width:200px;height:200px"></canvas>
        <script>for (const type of ['click', 'dblclick', 'contextmenu', 'wheel']) c.addEventListener(type, e => {
          e.preventDefault(); report(type, [e.offsetX, e.offsetY, e.shiftKey].join()); })</script>
        """);

    agent.ok("click", "#c", "--at", "10,20", "--modifiers", "Shift");
    agent.ok("click", "--at", "130,140");
    agent.ok("click", "#c", "--button", "right");
    agent.ok("mouse", "move", "150", "150");
    agent.ok("mouse", "down");
    agent.ok("mouse", "up");
    agent.ok("mouse", "wheel", "50");
    site.expectExactly("click", "10,20,true", "30,40,false", "50,50,false");
    agent.ok("dblclick", "#c");

    site.expectExactly("contextmenu", "100,100,false");
    site.expectExactly("wheel", "50,50,false");
    site.expectExactly("dblclick", "100,100,false");
  }

  @Test
  void checkClicksOnlyIfNeededAndVerifies() {
    bindInBackground(
        """
        <label><input id=styled type=checkbox hidden onchange="report('styled', checked)">I accept <a href=# onclick="report('harm')">the long terms of use</a></label>
        <div id=slow role=switch aria-checked=false onclick="setTimeout(() => ariaChecked = 'true', 150)">Alerts</div>
        <input id=stuck type=checkbox onclick="return false"><input id=radio type=radio checked><input id=some type=checkbox>
        <script>some.indeterminate = true</script>
        """);

    assertThat(agent.json("check", "#styled").path("changed").asBoolean()).isTrue();
    assertThat(agent.json("check", "#styled").path("changed").asBoolean()).isFalse();
    assertThat(agent.json("check", "Alerts").path("kind").asText()).isEqualTo("switch");
    agent.ok("uncheck", "#some");
    agent.fails("not_checkable", "check", "#stuck", "--timeout", "300");
    refused("not_checkable", "uncheck", "#radio");

    site.expectExactly("styled", true);
    site.never("harm");
    assertThat(agent.ok("eval", "[slow.ariaChecked, some.checked, some.indeterminate].join()"))
        .isEqualTo("true,false,false");
  }

  @Test
  void dragsWithThePointerAndAsHtml5AndNoticesARefusedDrop() {
    bindInBackground(
        """
        <div id=card draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card-7')">Card</div>
        <div id=knob style="width:40px" onpointerdown="setPointerCapture(event.pointerId)"
          onpointerup="report('knob', document.elementFromPoint(event.x, event.y).id)">Knob</div>
        <div id=wall style="margin-top:50px;height:50px">Wall</div>
        <div id=done style="margin-top:1500px;height:90px" ondragover="return false" ondrop="report('dropped', event.dataTransfer.getData('text/plain'))">Done</div>
        """);

    agent.ok("drag", "#knob", "#wall");
    agent.fails("drop_refused", "drag", "#card", "#wall");
    assertThat(
            agent.json("drag", "--from-text", "Card", "--to-text", "Done").path("method").asText())
        .isEqualTo("html5");

    site.expectExactly("knob", "wall");
    site.expectExactly("dropped", "card-7");
  }

  @Test
  void scrollMovesTheAppsPaneAndSaysWhenNothingMoved() {
    bindInBackground(
        "<body style='margin:0;overflow:hidden'><main id=pane style='height:100vh;overflow:auto'><p style='height:3000px'></p>"
            + PAY
            + "</main>");

    assertThat(agent.ok("scroll", "up")).startsWith("Nothing moved");
    assertThat(agent.ok("scroll", "down", "--amount", "300")).isEqualTo("Scrolled down");
    assertThat(agent.ok("eval", "pane.scrollTop")).isEqualTo("300");
    agent.ok("scroll", "to", "#pay");
    assertThat(agent.ok("eval", "pay.getBoundingClientRect().bottom <= innerHeight + 1"))
        .isEqualTo("true");
    agent.ok("scroll", "top", "#pane");
    assertThat(agent.ok("eval", "pane.scrollTop")).isEqualTo("0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"disabled = true", "this.remove()", "hidden = true", "cover.hidden = false"})
  void aPressThatLosesItsClickIsNoSuccess(String onPress) {
    bindInBackground(
        """
    <button id=pay onmousedown="%s">Pay</button><div id=cover hidden style="position:fixed;inset:0"></div>
    <script>pay.addEventListener('click', () => report('paid'))</script>
    """
            .formatted(onPress));

    agent.fails("click_missed", "click", "Pay");
    site.never("paid");
  }

  @Test
  void whatActsOnThePressNeedsNoClick() {
    bindInBackground(
        """
    <div id=city onmousedown="report('chosen'); this.remove()">Berlin</div>
    <button aria-haspopup=menu onclick="" onpointerdown="report('opened'); cover.hidden = false">More</button>
    <div id=cover hidden style="position:fixed;inset:0"></div>
    """);

    agent.ok("click", "#city");
    agent.ok("click", "More");
    site.expectExactly("chosen", true);
    site.expectExactly("opened", true);
  }

  @Test
  void aDragOfWhatCannotBeDraggedFails() {
    bindInBackground("<p id=text>Text</p><p id=far style='margin-top:90px'>Far</p>");

    agent.fails("drop_refused", "drag", "#text", "#far");
  }

  @Test
  void aButtonThatTurnsIntoAnotherUnderThePointerIsNotPressed() {
    bindInBackground(
        "<button onmouseenter=\"textContent = 'Delete'\" onclick=\"report('harm')\">Archive</button>");

    agent.fails("stale_ref", "click", agent.ref("Archive"));
    site.never("harm");
  }

  @Test
  void aButtonIsNotPressedBeforeThePagesScriptsHaveRun() {
    site.on(
        "/app.js",
        Answer.text("text/javascript", "pay.onclick = () => report('paid')").afterMillis(700));
    owner.openWithoutWaiting(
        site.page(
            "/",
            "<button id=pay>Pay</button><script>report('shown')</script><script defer src=/app.js></script>"));
    site.expect("shown");
    agent.ok("bind");

    agent.ok("click", "Pay");
    site.expectExactly("paid", true);
  }

  @Test
  void aReleaseThatADialogTookIsNoClick() {
    bindInBackground(
        "<button onmousedown=\"alert('Wait')\" onclick=\"report('paid')\">Pay</button>");

    boolean claimed = agent.run("click", "Pay").status() == 0;
    site.expectExactly("paid", claimed ? new Object[] {true} : new Object[0]);
  }

  @Test
  void theNextCommandSeesWhatAClickPostedForLater() {
    bind(
        """
    <p>0</p><button onclick="port2.postMessage(0)">Add</button>
    <script>const {port1, port2} = new MessageChannel(); port1.onmessage = () => document.querySelector('p').textContent++</script>
    """);

    agent
        .withStdin(
            IntStream.rangeClosed(1, 10)
                .mapToObj(n -> "click Add\nassert text p " + n + " --timeout 0\n")
                .collect(Collectors.joining()))
        .ok("batch");
    assertThat(agent.ok("eval", "document.querySelector('p').textContent")).isEqualTo("10");
  }
}
