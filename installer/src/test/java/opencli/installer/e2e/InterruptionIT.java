package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that lose the debugger, the page or their caller halfway. */
class InterruptionIT extends EndToEnd {
  /** {@code hold()} keeps a handler running for as long as the server takes. */
  private static final String HOLD =
      """
      <script>
      function hold() { const call = new XMLHttpRequest(); call.open('GET', '/hold', false); call.send() }
      </script>
      """;

  private static final String SEND =
      HOLD
          + """
          <button onclick="hold(); report('sent')">Send</button>
          <input aria-label=To onkeydown="hold(); report('sent')">
          """;

  /** Each control brings in a password manager's menu while it handles the input. */
  private static final String MENU_AT_EVERY_STEP =
      """
      <script>const menu = () => dispatchEvent(new Event('menu'))</script>
      <button onmouseover="menu()" onclick="report('hovered')">Hover</button>
      <button onmousedown="menu()" onclick="report('pressed')">Press</button>
      <button onclick="menu(); report('clicked')">Click</button>
      <input aria-label=Name oninput="menu(); report('name', value)">
      <input aria-label=Code oninput="value.length % 4 || menu()" onchange="report('code', value)"
        onkeydown="if (event.key === 'Enter') { menu(); report('entered') }">
      <select aria-label=Size onchange="menu(); report('size', value)"><option>S<option>L</select>
      <input type=checkbox aria-label=Copy onchange="menu(); report('copy', checked)">
      """;

  private void usePasswordManager() {
    useOwnBrowser(
        new BrowserSetup().extension(Path.of("src/test/resources/opencli/installer/e2e/vault")));
  }

  private Running startUntilHeld(String... command) {
    site.on("/hold", Answer.json("{}").afterMillis(20_000));
    Running running = agent.start(command);
    Eventually.holds("the handler runs", () -> !site.visits("/hold").isEmpty());
    return running;
  }

  @Test
  void aPasswordManagersMenuIsRemovedAndNothingIsDoneTwice() {
    usePasswordManager();
    bind(
        """
        <input class=login aria-label=User onclick="report('clicked')" oninput="report('user', value)">
        <input class=login aria-label=Code oninput="window.code = value">
        <input class=login aria-label=Name oninput="report('name', value)">
        <button onclick="report('sent')">Send</button>
        """);

    agent.ok("fill", "User", "ada");
    agent.ok("type", "Code", "A long enough text to span the menu's arrival");
    agent.ok("click", "User");
    agent.ok("fill", "Name", "Ada Byron");
    agent.ok("click", "Send");

    site.expectExactly("user", "ada");
    site.expectExactly("clicked", true);
    site.expectExactly("name", "Ada Byron");
    site.expectExactly("sent", true);
    assertThat(agent.ok("eval", "code")).isEqualTo("A long enough text to span the menu's arrival");
  }

  @Test
  void aMenuThatTheInputItselfBringsInRepeatsNothing() {
    usePasswordManager();
    bind(MENU_AT_EVERY_STEP);

    agent.ok("click", "Hover");
    agent.ok("click", "Press");
    agent.ok("click", "Click");
    agent.ok("fill", "Name", "Ada");
    agent.ok("type", "Code", "0123456789abcdef");
    agent.ok("keys", "Enter");
    agent.ok("select", "Size", "L");
    agent.ok("check", "Copy");

    site.expectExactly("hovered", true);
    site.expectExactly("pressed", true);
    site.expectExactly("clicked", true);
    site.expectExactly("name", "Ada");
    site.expectExactly("code", "0123456789abcdef");
    site.expectExactly("entered", true);
    site.expectExactly("size", "L");
    site.expectExactly("copy", true);
  }

  @Test
  void aClickWhoseHandlerADiscardCutsOffIsNoSuccess() {
    useOwnBrowser(new BrowserSetup());
    int id = bind(SEND).id();
    owner.lookAway();

    Running click = startUntilHeld("click", "Send");
    owner.inExtension("chrome.tabs.discard(" + id + ")");

    assertThat(click.finish().tree().at("/error/effect").asText()).isEqualTo("unknown");
    site.never("sent");
  }

  @Test
  void aClickSaysThatItsTabWasClosedWhileThePageHandledIt() {
    OwnerTab tab = bindUrl(site.page("/", SEND).replace("app.", "held."));

    Running click = startUntilHeld("click", "Send");
    tab.close();

    assertThat(click.finish().tree().path("then").asText()).contains("closed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"keys Enter --name To", "type To a"})
  void keysWhoseHandlerTheOwnerCutsOffByClosingTheTabAreNoSuccess(String command) {
    OwnerTab tab = bindUrl(site.page("/", SEND).replace("app.", "held."));

    Running action = startUntilHeld(command.split(" "));
    tab.close();

    assertThat(action.finish().tree().at("/error/effect").asText()).isEqualTo("unknown");
  }

  @Test
  void theOwnerCanTypeAfterAnUnbindCutsTypingShort() {
    OwnerTab tab =
        bind(
            """
            <input aria-label=To oninput="report('typing'); for (const end = Date.now() + 20; Date.now() < end;);">
            <input id=note oninput="report('note', value)">
            """);

    Running typing = agent.start("type", "To", "a".repeat(2000));
    site.expect("typing");
    agent.ok("unbind");
    typing.finish();

    tab.eval("note.focus()");
    Eventually.passes(
        () -> {
          tab.cdp("Input.insertText", Map.of("text", "x"));
          assertThat(site.reports("note")).isNotEmpty();
        });
  }
}
