package opencli.host.target;

import java.util.Optional;
import java.util.regex.Pattern;
import opencli.host.page.Ref;
import org.jspecify.annotations.Nullable;

/**
 * An element as the caller named it: with a word or with a locator.
 *
 * @param word a ref if it is all digits, else CSS or a control's exact name
 * @param reading a read takes the first of several matches, where a write must be told which
 */
public record Target(
    @Nullable String word,
    @Nullable Locator locator,
    @Nullable Integer nth,
    @Nullable String frame,
    boolean reading) {
  /** Conditions that must all hold. */
  public record Locator(
      @Nullable String role,
      @Nullable String name,
      @Nullable String label,
      @Nullable String text,
      @Nullable String testid,
      @Nullable String within,
      @Nullable String scope) {}

  private static final Pattern REF = Pattern.compile("\\d{1,9}");

  public static Target of(String word) {
    return new Target(word, null, null, null, false);
  }

  public static Target of(Ref ref) {
    return of(String.valueOf(ref.number()));
  }

  public Target forReading() {
    return new Target(word, locator, nth, frame, true);
  }

  public Optional<Integer> refNumber() {
    return Optional.ofNullable(word).filter(REF.asMatchPredicate()).map(Integer::valueOf);
  }
}
