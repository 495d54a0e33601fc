package opencli.installer.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The state of one link.
 *
 * @param cure what to do about a broken link
 * @param hint the cure as a command, where one command is enough
 */
record Check(String name, boolean ok, String detail, @Nullable String cure, @Nullable String hint) {
  static Check passed(String name, String detail) {
    return new Check(name, true, detail, null, null);
  }

  static Check failed(String name, String detail, String cure) {
    return new Check(name, false, detail, cure, null);
  }

  static Check curedBy(String name, String detail, String command) {
    return new Check(name, false, detail, "Run: " + command, command);
  }

  String toText() {
    return ok ? "[OK] " + name + ": " + detail : "[FAIL] " + name + ": " + detail + "\n  " + cure;
  }
}
