package opencli.host.target;

import java.util.Objects;
import opencli.host.json.Fields;
import opencli.host.page.Ref;
import opencli.host.tab.Frame;

/** What a page function returned for an element, with how that element was found. */
public record Located<R>(Target target, Frame frame, Match match, R value) {
  /** {@code level} is exact, stable or reidentified. */
  public record Match(Ref ref, String role, String name, int count, String level) {}

  public Ref ref() {
    return match.ref();
  }

  /** The keys by which a reply says what was hit. */
  public Fields echo() {
    return Fields.of(
            "target", Objects.requireNonNullElse(target.word(), String.valueOf(ref().number())))
        .andAll(confidence())
        .and("role", match.role())
        .and("name", match.name().isEmpty() ? null : match.name());
  }

  /** {@code matches_n} and {@code match_level}, and for a locator how many others also matched. */
  public Fields confidence() {
    boolean semantic = target.locator() != null;
    return Fields.of("matches_n", semantic ? 1 : match.count())
        .and("match_level", match.level())
        .and("total_matches", semantic && match.count() > 1 ? match.count() : null);
  }

  public <U> Located<U> with(U other) {
    return new Located<>(target, frame, match, other);
  }
}
