package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AimingIT extends EndToEnd {
  /** Draws rows into the nodes that are there, as a virtual list does, or into new ones. */
  private static final String LIST =
      """
      <div id=list></div><script>
      window.draw = (names, fresh) => {
        if (fresh) list.replaceChildren();
        names.forEach((name, i) => {
          const row = list.children[i] ?? list.appendChild(document.createElement('ROW'));
          if (!row.firstChild) row.innerHTML = '<span></span><span><button>Edit</button><button class=delete>Delete</button></span>';
          row.firstChild.textContent = name;
          row.querySelector('.delete').onclick = () => report('deleted', name);
        });
        while (list.children.length > names.length) list.lastChild.remove();
      };
      draw(['Invoice 1', 'Invoice 2', 'Invoice 3']);
      </script>
      """;

  private String refOf(String css, int nth) {
    return agent.json("find", "--css", css).at("/entries/" + nth + "/ref").asText();
  }

  @ParameterizedTest
  @ValueSource(strings = {"li", "div"})
  void aRefFollowsItsRowAndNeverTheNode(String row) {
    OwnerTab tab = bind(LIST.replace("ROW", row));
    String second = refOf(".delete", 1);

    tab.eval("draw(['Invoice 0', 'Invoice 1', 'Invoice 2'])");
    assertThat(agent.json("click", second).path("match_level").asText()).isEqualTo("reidentified");
    assertThat(refOf(".delete", 2)).isEqualTo(second);
    tab.eval("draw(['Invoice 0', 'Invoice 1', 'Invoice 20'])");
    agent.fails("stale_ref", "click", second);
    assertThat(refOf(".delete", 2)).isNotEqualTo(second);
    tab.eval("draw(['Invoice 3'], true)");
    agent.fails("not_found", "click", second, "--timeout", "100");

    site.expectExactly("deleted", "Invoice 2");
  }

  @Test
  void oneOfTwoEqualRowsDoesNotStandInForTheOther() {
    OwnerTab tab = bind(LIST.replace("ROW", "li"));
    tab.eval("draw(['Coffee', 'Coffee'], true)");
    String first = refOf(".delete", 0);

    tab.eval("list.firstChild.remove()");
    agent.fails("not_found", "click", first, "--timeout", "100");

    site.never("deleted");
  }

  @Test
  void aDialogThatNowAsksAboutSomethingElseIsNotConfirmed() {
    OwnerTab tab =
        bind(
            "<div role=dialog><p id=question>Delete Rent?</p><button onclick=\"report('harm')\">Yes</button></div>");
    String yes = refOf("button", 0);

    tab.eval("question.textContent = 'Delete Taxes?'");
    agent.fails("stale_ref", "click", yes);

    site.never("harm");
  }

  @Test
  void harmlessChangesKeepARef() {
    OwnerTab tab =
        bind(
            """
        <table><tr><td>Sum<td><input><td id=note><td id=age>2 min ago</table>
        <button id=save>Save</button><a href=#inbox>Inbox (3)</a>
        """);
    List<String> refs = List.of(refOf("input", 0), refOf("#save", 0), refOf("a", 0));

    tab.eval(
        "note.textContent = 'Required'; age.textContent = '3 min ago'; save.textContent = 'Save changes'; document.links[0].text = 'Inbox (4)'");

    assertThat(refs.stream().map(ref -> agent.json("click", ref).path("match_level").asText()))
        .containsExactly("stable", "stable", "exact");
  }

  @Test
  void aRefDiesWithItsDocumentAndItsNumberIsNotUsedAgain() {
    bind("<button onclick=\"report('harm')\">Confirm</button>");
    String ref = refOf("button", 0);

    agent.ok("reload");
    agent.fails("not_found", "click", ref);
    assertThat(refOf("button", 0)).isNotEqualTo(ref);
    agent.fails("not_found", "click", ref);

    site.never("harm");
  }

  @Test
  void locatorsPreferTheExactVisibleMatchAndNeverAPartOfAWord() {
    bind(
        """
        <body onclick="report('hit', event.target.id)">
        <button id=a hidden>Save</button><button id=b>Save draft</button><button id=c><b style="pointer-events:none">Save</b></button>
        <button id=d>Unsubscribe</button><search>Find things</search><button id=e>Search</button>
        <label for=f>Email *</label><input id=f><p>Open <span id=g>the archive</span></p><i id=h data-testid=star>*</i>
        """);

    assertThat(agent.json("click", "--role", "button", "--name", "save").path("name").asText())
        .isEqualTo("Save");
    agent.ok("click", "--text", "Save");
    agent.ok("click", "--name", "draft");
    agent.ok("click", "Search");
    agent.ok("click", "--label", "Email");
    agent.ok("click", "--text", "the archive");
    agent.ok("click", "--testid", "star");
    assertThat(
            agent
                .fails("semantic_not_found", "click", "--name", "Subscribe", "--timeout", "0")
                .at("/candidates/0")
                .asText())
        .contains("Unsubscribe");

    site.expectExactly("hit", "c", "c", "b", "e", "f", "g", "h");
  }

  @Test
  void aMenuItemIsNotPressedForTheNameOfItsSubmenusItem() {
    bind(
        """
        <style>a::before { content: '\\f141' }</style><body onclick="report('hit', event.target.id)">
        <li id=move role=menuitem aria-owns=sub>Move to</li><a id=side href=#>Archive</a>
        <ul id=sub><li><a id=old href=#>Archive 2020</a><li><a id=wanted href=#>Archive</a></ul>
        """);

    agent.fails(
        "semantic_not_found", "click", "--role", "menuitem", "--name", "Archive", "--timeout", "0");
    agent.ok("click", "--name", "Archive", "--scope", "#sub");

    site.expectExactly("hit", "wanted");
  }

  @Test
  void ambiguityIsAnErrorWithCandidatesAlsoAcrossFrames() {
    site.page("/frame", "<button onclick=\"report('edited', 'frame')\">Edit</button>");
    bind(LIST.replace("ROW", "li") + "<iframe src='http://other.localhost:{PORT}/frame'></iframe>");

    assertThat(agent.fails("selector_ambiguous", "click", ".delete").at("/candidates/1").asText())
        .contains("Invoice 2");
    assertThat(
            agent.fails("semantic_ambiguous", "click", "--name", "Edit").path("matches_n").asInt())
        .isEqualTo(4);
    agent.fails("selector_nth_out_of_range", "click", ".delete", "--nth", "3", "--timeout", "0");
    agent.fails("invalid_selector", "click", "button[");
    agent.fails("usage_error", "click", ".delete", "--name", "Delete");
    agent.ok("click", ".delete", "--nth", "2");
    agent.ok("click", "--name", "Delete", "--within", "Invoice 1");
    agent.ok("click", "--name", "Edit", "--nth", "3");
    agent.ok("click", "button", "--frame", "0");

    site.expectExactly("deleted", "Invoice 3", "Invoice 1");
    site.expectExactly("edited", "frame", "frame");
  }

  @Test
  void cssPiercesClosedShadowRootsAndSlottedTextIsClickable() {
    bind(
        """
        <x-button id=one>Approve</x-button><x-button id=two>Reject</x-button>
        <script>customElements.define('x-button', class extends HTMLElement { connectedCallback() {
          const root = this.attachShadow({mode: 'closed'});
          root.innerHTML = '<button class=inner style="padding:0;border:0"><slot></slot></button>';
          root.firstChild.onclick = () => report('hit', this.id);
        }})</script>
        """);

    agent.fails("selector_ambiguous", "click", ".inner");
    agent.ok("click", "#two .inner");
    agent.ok("click", "#one");

    site.expectExactly("hit", "two", "one");
  }

  @Test
  void aButtonThatNowDoesSomethingElseIsNotPressed() {
    OwnerTab tab = bind("<button id=go onclick=\"report('harm')\">Next</button>");
    String next = refOf("#go", 0);
    tab.eval("go.textContent = 'Pay now'");

    assertThat(agent.fails("stale_ref", "click", next).path("message").asText())
        .contains("Pay now");
    site.never("harm");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<span>NAME</span>BUTTON",
        "BUTTON<span>NAME</span>",
        "<div>NAME</div><div>BUTTON</div>",
        "<div style='grid-column:1/3'><input value=NAME>BUTTON</div>",
        "<div style='grid-column:1/3'><img alt=NAME>BUTTON</div>"
      })
  void aRefFollowsARowThatHasNoElementOrNoText(String row) {
    OwnerTab tab =
        bind(
            """
    <div id=grid style="display:grid;grid-template-columns:1fr 1fr"></div><script>
    const row = `%s`.replace('BUTTON', '<button>Delete</button>');
    grid.innerHTML = ['Lunch', 'Rent', 'Taxes'].map(name => row.replace('NAME', name)).join('');
    let names = ['Lunch', 'Rent', 'Taxes'];
    grid.querySelectorAll('button').forEach((button, i) => button.onclick = () => report('deleted', names[i]));
    function shift() {
      names = ['News', 'Lunch', 'Rent'];
      grid.querySelectorAll(':not(button, :has(*))').forEach((each, i) => each.textContent = each.value = each.alt = names[i]);
      grid.querySelectorAll('img, input').forEach(each => each.textContent = '');
    }</script>
    """
                .formatted(row));
    String rent = refOf("button", 1);
    tab.eval("shift()");

    agent.ok("click", rent);
    site.expectExactly("deleted", "Rent");
  }

  @Test
  void aTwinThatCannotBeSeenIsPassedOver() {
    bind(
        """
    <button style="opacity:0" onclick="report('harm')">Send</button>
    <button style="position:absolute;left:-999px" onclick="report('harm')">Send</button>
    <button onclick="report('sent')">Send</button>
    """);

    agent.ok("click", "Send");
    site.expectExactly("sent", true);
    site.never("harm");
  }

  @Test
  void anotherFoldersUnreadCountLeavesARefAlone() {
    OwnerTab tab =
        bind(
            "<div class=card><ul><li><a href=#in>Inbox <b id=unread>2</b></a><li><a href=#old>Archive</a></ul></div>");
    String archive = refOf("a", 1);
    tab.eval("unread.remove()");

    assertThat(agent.json("click", archive).path("match_level").asText()).isEqualTo("exact");
  }

  @Test
  void aButtonWhoseCardTurnsToSomebodyElseIsPressedOnlyIfWeTurnedIt() {
    OwnerTab tab =
        bind(
            """
    <div><h3 id=payee>Ada</h3><p><button onclick="report('paid', payee.textContent); payee.textContent += '!'">Pay</button></div>
    """);
    String pay = refOf("button", 0);
    tab.eval("payee.textContent = 'Kit'");

    agent.fails("stale_ref", "click", pay);
    agent.ok("state");
    agent.ok("click", pay);
    agent.ok("click", pay);
    site.expectExactly("paid", "Kit", "Kit!");
  }
}
