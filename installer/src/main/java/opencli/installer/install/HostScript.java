package opencli.installer.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.home.Home;
import opencli.installer.machine.Machine;
import opencli.installer.machine.Platform;

/** The program that a browser starts. It gets the browser's environment, not the user's shell's. */
public final class HostScript {
  private static final String ENTRY = "opencli.installer.Main host";

  private HostScript() {}

  public static Path path(Machine machine) {
    return machine
        .home()
        .resolve(machine.platform() == Platform.WINDOWS ? "native/host.cmd" : "native/host");
  }

  static void write(Machine machine) {
    Path file = path(machine);
    String text = machine.platform() == Platform.WINDOWS ? batch(machine) : shell(machine);
    Home.writePrivate(file, text.getBytes(UTF_8));
    if (!file.toFile().setExecutable(true)) {
      throw new Failure(InstallError.INSTALL_FAILED, "Cannot make " + file + " executable.");
    }
  }

  /** The locale decides how Java spells file names. */
  private static String shell(Machine machine) {
    return """
        #!/bin/sh
        # Written by `opencli install`. The browser runs it to start the host.
        export OPENCLI_HOME=%s LC_ALL=C.UTF-8
        java=%s
        [ -x "$java" ] || java=java
        exec "$java" %s -cp %s %s "$@"
        """
        .formatted(
            Hint.quote(machine.home().root().toString()),
            Hint.quote(machine.java().toString()),
            Hint.quote("@" + jvmOptions(machine)),
            Hint.quote(machine.distribution().resolve("lib") + "/*"),
            ENTRY);
  }

  private static String batch(Machine machine) {
    return """
        @echo off
        rem Written by `opencli install`. The browser runs it to start the host.
        chcp 65001 >nul <nul
        setlocal DisableDelayedExpansion
        set "OPENCLI_HOME=%s"
        set "OPENCLI_JAVA=%s"
        if not exist "%%OPENCLI_JAVA%%" set "OPENCLI_JAVA=java"
        "%%OPENCLI_JAVA%%" "@%s" -cp "%s\\*" %s %%*
        """
        .formatted(
            batchText(machine.home().root()),
            batchText(machine.java()),
            batchText(jvmOptions(machine)),
            batchText(machine.distribution().resolve("lib")),
            ENTRY)
        .replace("\n", "\r\n");
  }

  private static Path jvmOptions(Machine machine) {
    return machine.distribution().resolve("bin/host.jvm");
  }

  private static String batchText(Path path) {
    return path.toString().replace("%", "%%");
  }
}
