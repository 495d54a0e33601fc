package opencli.host.handover;

/**
 * All that the host learns of a page while its owner has it.
 *
 * @param ready whether the document has been parsed; false too for an error page
 * @param asksForOwner whether it looks like a sign-in, a one-time code or a CAPTCHA
 * @param midway whether it looks like another step of a sign-in, such as a consent form
 */
record Sight(
    String url,
    boolean ready,
    boolean invalidSelector,
    boolean hasSelector,
    boolean hasText,
    boolean asksForOwner,
    boolean midway) {}
