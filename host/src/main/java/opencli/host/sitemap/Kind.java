package opencli.host.sitemap;

import java.util.Locale;

/** What a file of a sitemap describes, which its place in the folder tells. */
public enum Kind {
  SITE("site"),
  PAGE("page_id"),
  WORKFLOW("workflow_id"),
  /** Pitfalls, endpoints, drafts and anything else. */
  NOTES("");

  private final String idKey;

  Kind(String idKey) {
    this.idKey = idKey;
  }

  String idKey() {
    return idKey;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Where the entry with this id is kept, from the sitemap's folder. */
  String place(String id) {
    return switch (this) {
      case SITE -> "SITE.md";
      case PAGE, WORKFLOW -> word() + "s/" + id + ".md";
      case NOTES -> id + ".md";
    };
  }

  /** {@code place} is in lower case, with forward slashes. */
  static Kind at(String place) {
    if (place.equals("site.md")) {
      return SITE;
    }
    if (place.endsWith(".draft.md")) {
      return NOTES;
    }
    if (place.startsWith("pages/")) {
      return PAGE;
    }
    return place.matches("workflows/[^/]+(/index\\.md)?") ? WORKFLOW : NOTES;
  }
}
