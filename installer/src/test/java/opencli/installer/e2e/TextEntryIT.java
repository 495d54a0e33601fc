package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class TextEntryIT extends EndToEnd {
  @Test
  void fillSetsEveryKindOfField() {
    OwnerTab tab =
        bind(
            """
        <form id=form oninput="event.isTrusted && report('trusted', event.target.name)">
        <input name=text value=old><input name=email type=email><input name=number type=number><input name=date type=date>
        <input name=color type=color><input name=range type=range><input name=cleared value=old><textarea name=long>old</textarea></form>
        """);
    owner.lookAway();
    Map<String, String> values =
        Map.of(
            "text",
            "天气 👩‍👩‍👧 \"q\" ${x} </script>",
            "email",
            "a@b.c",
            "number",
            "1.5",
            "date",
            "2027-03-09",
            "color",
            "#00ff7f",
            "range",
            "30",
            "cleared",
            "",
            "long",
            "line\n".repeat(20_000) + "🙂");

    values.forEach(
        (name, value) -> agent.withStdin(value).ok("fill", "[name=" + name + "]", "--stdin"));

    assertThat(tab.eval("Object.fromEntries(new FormData(form))")).isEqualTo(Json.tree(values));
    Eventually.passes(
        () ->
            assertThat(site.reports("trusted"))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrder("text", "email", "number", "cleared", "long"));
  }

  @Test
  void fillRefusesWhatAFieldCannotHoldAndKeepsItsValue() {
    OwnerTab tab =
        bind(
            """
        <input id=date type=date value=2020-01-01><input id=short maxlength=3 value=old><input id=fixed readonly value=old>
        <input id=off disabled value=old><button id=button>Go</button><input id=range type=range value=20>
        """);

    assertThat(agent.fails("invalid_value", "fill", "#date", "9 March").path("message").asText())
        .contains("YYYY-MM-DD");
    agent.fails("invalid_value", "fill", "#short", "four");
    agent.fails("invalid_value", "fill", "#range", "500");
    agent.fails("invalid_value", "type", "#short", "a\nb");
    agent.fails("not_editable", "fill", "#fixed", "x", "--timeout", "0");
    agent.fails("disabled", "fill", "#off", "x", "--timeout", "0");
    assertThat(agent.fails("not_editable", "fill", "#button", "x").path("effect").asText())
        .isEqualTo("none");

    assertThat(
            tab.eval("[...document.querySelectorAll('input')].map(i => i.value).join()").asText())
        .isEqualTo("2020-01-01,old,old,old,20");
  }

  @Test
  void textThatThePageDropsIsAFailureAndAMaskSuitsType() {
    bind(
        """
        <input id=digits oninput="value = value.replace(/\\D/g, '')"><input id=undone oninput="setTimeout(() => value = 'old')">
        <input id=mask oninput="value = value.replace(/^(\\d{3})(\\d)/, '$1-$2')"><input id=secret type=password oninput="value = value.slice(1)">
        """);

    assertThat(agent.fails("value_mismatch", "fill", "#digits", "AB-12").path("actual").asText())
        .isEqualTo("12");
    agent.fails("value_mismatch", "type", "#digits", "AB-12");
    assertThat(agent.fails("value_mismatch", "fill", "#undone", "new").path("effect").asText())
        .isEqualTo("unknown");
    assertThat(agent.json("type", "#mask", "5551234").path("actual").asText())
        .isEqualTo("555-1234");
    assertThat(agent.fails("value_mismatch", "fill", "#secret", "xhunter2").toString())
        .doesNotContain("hunter2");
  }

  @Test
  void noTextReachesAnElementOrFrameThatTookTheFocus() {
    site.page(
        "/frame",
        "<input id=i oninput=\"report('harm', value)\"><script>onfocus = () => i.focus()</script>");
    bind(
        """
        <input id=thief oninput="report('harm', value)"><input id=a onfocus="thief.focus()">
        <input id=b oninput="value.length == 2 && thief.focus()"><input id=c onkeydown="thief.focus()">
        <input id=d oninput="frames[0].focus()"><iframe src="http://other.localhost:{PORT}/frame"></iframe>
        <div id=e contenteditable onfocus="setTimeout(() => thief.focus())">Old</div>
        """);

    assertThat(agent.fails("focus_lost", "fill", "#a", "secret").path("effect").asText())
        .isEqualTo("none");
    assertThat(agent.fails("focus_lost", "type", "#b", "secret").path("actual").asText())
        .isEqualTo("se");
    agent.fails("focus_lost", "type", "#c", "secret");
    agent.fails("focus_lost", "type", "#d", "secret");
    agent.fails("focus_lost", "fill", "#e", "secret");

    site.never("harm");
  }

  @Test
  void typeAndKeysSendFullKeyEvents() {
    bind(
        """
        <form onsubmit="report('sent', q.value); return false">
        <input id=q role=combobox value=old onkeydown="report('key', [event.key, event.code, event.shiftKey].join())"></form>
        <textarea id=chat onkeydown="event.key == 'Enter' && report('harm')"></textarea>
        """);
    owner.lookAway();

    assertThat(agent.json("type", "#q", "a%é").path("autocomplete").asBoolean()).isTrue();
    site.expectExactly("key", "a,KeyA,false", "%,Digit5,true", "é,,false");
    assertThat(agent.ok("keys", "Enter")).isEqualTo("Pressed: Enter");
    agent.ok("keys", "Control+a");
    agent.ok("keys", "x");
    agent.ok("type", "#chat", "one\ntwo");
    agent.ok("keys", "Enter", "#q");

    site.expectExactly("sent", "a%é", "x");
    site.never("harm");
    agent.ok("assert", "value", "#chat", "one\ntwo");
  }

  @Test
  void focusAndBlurCommitAField() {
    bind("<input id=a onchange=\"report('changed', value)\"><p id=text>Text</p>");

    agent.ok("focus", "#a");
    agent.ok("keys", "z");
    agent.fails("focus_lost", "focus", "#text", "--timeout", "0");
    agent.ok("blur", "#a");

    site.expectExactly("changed", "z");
  }

  @Test
  void selectChoosesByTextThenValueAndVerifies() {
    bind(
        """
        <body onchange="report('chosen', [...event.target.selectedOptions].map(o => o.value).join())">
        <select id=one><option value=2>1<option value=1>2<option value=h>High<option disabled>Sold out</select>
        <select id=many multiple><option selected>a<option>b<option>c</select>
        <select id=stubborn onchange="selectedIndex = 0; event.stopPropagation()"><option>x<option>y</select><div id=fake role=combobox>Pick</div>
        """);

    agent.ok("select", "#one", "2");
    assertThat(agent.json("select", "#one", "h").path("selected").asText()).isEqualTo("High");
    agent.ok("select", "#many", "b", "c");
    assertThat(
            agent
                .fails("option_not_found", "select", "#one", "Low", "--timeout", "0")
                .path("available"))
        .hasSize(4);
    agent.fails("disabled", "select", "#one", "Sold out", "--timeout", "0");
    agent.fails("value_mismatch", "select", "#stubborn", "y");
    agent.fails("not_a_select", "select", "#fake", "y");

    site.expectExactly("chosen", "1", "h", "b,c");
  }

  @Test
  void nothingIsEnteredBehindAModal() {
    bind(
        """
    <body oninput="report('entered', event.target.id)"><input id=behind><select id=size><option>S<option>M</select>
    <div role=dialog aria-modal=true aria-label="Session ending" style="position:fixed;inset:0"></div>
    <input id=popup style="position:fixed;top:50%">
    """);

    assertThat(
            agent
                .fails("covered", "fill", "#behind", "x", "--timeout", "0")
                .path("message")
                .asText())
        .contains("Session ending");
    agent.fails("covered", "select", "#size", "M", "--timeout", "0");
    agent.ok("fill", "#popup", "x");
    site.expectExactly("entered", "popup");
  }

  @Test
  void optionsThatReadTheSameAreChosenByValue() {
    bind(
        "<select id=to onchange=\"report('to', value)\"><option>-<option value=own>Savings<option value=joint>Savings</select>");

    agent.fails("selector_ambiguous", "select", "#to", "Savings");
    agent.ok("select", "#to", "joint");
    site.expectExactly("to", "joint");
  }

  @Test
  void aKeyAfterFillIsWithheldOnceThePageHasMovedTheFocus() {
    OwnerTab tab =
        bind(
            "<input id=q onkeydown=\"report('key')\"><button id=wipe onclick=\"report('harm')\">Wipe</button>");
    agent.ok("fill", "#q", "rent");
    tab.eval("wipe.focus()");

    assertThat(agent.fails("focus_lost", "keys", "Enter").at("/candidates/0").asText())
        .contains("Wipe");
    agent.ok("keys", "Enter", "#q");
    site.expectExactly("key", true);
    site.never("harm");
  }

  @Test
  void whatATimerUndoesAtOnceIsNoSuccess() {
    bind(
        """
    <input id=text oninput="setTimeout(() => value = '', 40)">
    <input id=box type=checkbox onchange="setTimeout(() => checked = false, 40)">
    <select id=size onchange="setTimeout(() => selectedIndex = 0, 40)"><option>S<option>M</select>
    <select id=go onchange="setTimeout(() => location = '?next', 40)"><option>A<option>B</select>
    """);

    agent.fails("value_mismatch", "fill", "#text", "x");
    agent.fails("not_checkable", "check", "#box", "--timeout", "600");
    agent.fails("value_mismatch", "select", "#size", "M");
    assertThat(agent.json("select", "#go", "B").at("/navigation/url").asText()).endsWith("?next");
  }

  @Test
  void aCodeThatSendsItselfAtTheLastKeyWasTyped() {
    site.page("/in", "");
    bind("<input id=digits oninput=\"if (value.length == 3) location = '/in?' + value\">");

    assertThat(agent.json("type", "#digits", "123").at("/navigation/url").asText())
        .endsWith("/in?123");
  }
}
