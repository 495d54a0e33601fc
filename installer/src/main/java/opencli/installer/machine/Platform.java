package opencli.installer.machine;

/** The operating systems, which differ in where a browser looks for native hosts. */
public enum Platform {
  LINUX,
  MACOS,
  WINDOWS;

  static Platform current() {
    String name = System.getProperty("os.name");
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
  }
}
