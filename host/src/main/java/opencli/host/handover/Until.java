package opencli.host.handover;

import org.jspecify.annotations.Nullable;

/** The conditions that end a hand-over. All that are given must hold. */
record Until(
    @Nullable String url, @Nullable String selector, @Nullable String text, boolean signedIn) {
  static final Until DONE = new Until(null, null, null, false);

  boolean hasConditions() {
    return !equals(DONE);
  }

  /** A page that was never seen to be a sign-in gives no sign of when the sign-in is over. */
  Until startingAt(Sight first) {
    return new Until(url, selector, text, signedIn && (first.asksForOwner() || first.midway()));
  }

  boolean holds(Sight sight) {
    return hasConditions()
        && sight.ready()
        && (url == null || Addresses.matches(url, sight.url()))
        && (selector == null || sight.hasSelector())
        && (text == null || sight.hasText())
        && !(signedIn && (sight.asksForOwner() || sight.midway()));
  }
}
