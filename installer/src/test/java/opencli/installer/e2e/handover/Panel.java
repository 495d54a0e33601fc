package opencli.installer.e2e.handover;

import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import org.openqa.selenium.NoSuchWindowException;

/** The extension's window beside a tab that the owner has. */
public final class Panel {
  private Panel() {}

  /** Waits until it is open and its buttons work. */
  public static OwnerTab of(Owner owner) {
    OwnerTab panel = owner.tabAt("panel.html");
    Eventually.holds(
        "the panel is ready",
        () -> panel.eval("!!document.querySelector('#done')?.onclick").asBoolean());
    return panel;
  }

  /** Presses a button that closes it. */
  public static void press(Owner owner, String button) {
    OwnerTab panel = of(owner);
    try {
      panel.element(button).click();
    } catch (NoSuchWindowException closedFirst) {
      // The window can close before the driver has its answer.
    }
    Eventually.holds("the panel has closed", () -> !panel.isOpen());
  }

  public static boolean isOpen(Owner owner) {
    return owner.tabs().stream().anyMatch(tab -> tab.url().contains("panel.html"));
  }
}
