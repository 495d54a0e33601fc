package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.AfterEach;

/** Base of the tests that change the owner's policy, which is put back after each. */
abstract class UnderPolicy extends EndToEnd {
  /** Resolves once the worker has told the host. The nonce makes every write a change. */
  private static final String STORE =
      """
      new Promise((told) => {
        chrome.storage.local.onChanged.addListener(function heard(changes) {
          if (!changes.policy) return;
          chrome.storage.local.onChanged.removeListener(heard);
          setTimeout(() => navigator.locks.request("settings", () => told()));
        });
        chrome.storage.local.set({ policy: { ...%s, nonce: Math.random() } });
      })
      """;

  @AfterEach
  void restoreDefaults() {
    owner.inExtension("chrome.storage.session.remove('pauses')");
    policy("{}");
  }

  /** Stores these settings as the options page would. All others get their defaults. */
  void policy(String settings) {
    owner.inExtension(STORE.formatted(settings));
  }

  /** One rule, for {@code bank.localhost}. */
  void bankIs(String admission) {
    policy(
        "{sites: [{site: 'bank.localhost', admission: '%s', readOnly: %s}]}"
            .formatted(admission.replace("read-only", "allow"), admission.equals("read-only")));
  }

  @CanIgnoreReturnValue
  JsonNode denied(String rule, String... words) {
    return denied(rule, agent.run(words));
  }

  @CanIgnoreReturnValue
  static JsonNode denied(String rule, Finished finished) {
    JsonNode error = finished.fails("policy_denied");
    assertThat(error.path("rule").asText()).as("%s", error).isEqualTo(rule);
    return error;
  }

  /** Waits for the approval window to show a question. */
  OwnerTab question() {
    OwnerTab window = owner.tabAt("approve.html");
    window.element("#deny");
    return window;
  }

  /** Presses one of the window's buttons, and waits for it to close. */
  void answer(String button) {
    OwnerTab window = question();
    Eventually.holds("the button is armed", () -> window.element(button).isEnabled());
    window.element(button).click();
    Eventually.holds("the window has closed", () -> !window.isOpen());
  }

  static void shows(OwnerTab page, String... texts) {
    Eventually.passes(
        () -> assertThat(page.eval("document.body.innerText").asText()).contains(texts));
  }
}
