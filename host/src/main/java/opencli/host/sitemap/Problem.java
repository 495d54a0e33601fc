package opencli.host.sitemap;

import opencli.host.failure.Failure;

/**
 * Something wrong in a sitemap.
 *
 * @param severity {@code error} or {@code warning}
 */
public record Problem(String file, int line, String severity, String rule, String message) {
  public static Problem error(Line at, String rule, String message) {
    return new Problem(at.file().toString(), at.number(), "error", rule, message);
  }

  public static Problem warning(Line at, String rule, String message) {
    return new Problem(at.file().toString(), at.number(), "warning", rule, message);
  }

  /** The refusal to use a file, which {@link #of} turns back into a finding. */
  public static Failure invalid(Line at, String message) {
    return error(at, "schema", message).toFailure();
  }

  public static Problem of(Failure invalid) {
    String file = invalid.detail("file").orElseThrow(() -> invalid).toString();
    int line = (Integer) invalid.detail("line").orElseThrow();
    String message = invalid.message().substring((file + ":" + line + ": ").length());
    return new Problem(file, line, "error", "schema", message);
  }

  Failure toFailure() {
    return new Failure(SitemapError.SITEMAP_INVALID, file + ":" + line + ": " + message)
        .with("file", file)
        .with("line", line);
  }

  boolean fails() {
    return severity.equals("error");
  }
}
