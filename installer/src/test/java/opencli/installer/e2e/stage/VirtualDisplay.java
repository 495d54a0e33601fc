package opencli.installer.e2e.stage;

/** Xvfb with a window manager, without which no window can be minimized or raised. */
final class VirtualDisplay implements AutoCloseable {
  private final Running server;
  private final Running windowManager;
  private final String name;

  VirtualDisplay(Terminal terminal) {
    server =
        terminal
            .program("Xvfb")
            .start("-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24");
    Eventually.holds("Xvfb names its display", () -> server.out().endsWith("\n"));
    name = ":" + server.out().strip();
    windowManager =
        terminal
            .program("openbox")
            .withVariable("DISPLAY", name)
            .start("--startup", "echo managing");
    windowManager.awaitOutput("managing");
  }

  String name() {
    return name;
  }

  @Override
  public void close() {
    windowManager.close();
    server.close();
  }
}
