package opencli.host.redaction;

/** Masks the credentials in text. Text that has none comes back as the same object. */
public final class Redaction {
  public static final String MASK = "[redacted]";

  private Redaction() {}

  /**
   * Masks only what is inside URLs, absolute or relative, wherever in the text they stand. Every
   * reply gets this, so it is cheap and leaves all other words alone.
   */
  public static String urls(String text) {
    return UrlSecrets.mask(text, secret -> {});
  }

  /**
   * Also masks {@code password=x}, {@code "token": "x"}, {@code Bearer x}, hidden inputs and keys
   * of well-known forms: for logs, and for whatever is written to disk.
   */
  public static String text(String text) {
    return TextSecrets.mask(text, secret -> {});
  }

  /** Whether a field, parameter or variable of this name holds a credential, whatever its value. */
  public static boolean isSecretName(String name) {
    return Secrecy.of(name) == Secrecy.CERTAIN;
  }
}
