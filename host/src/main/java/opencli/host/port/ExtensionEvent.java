package opencli.host.port;

/** Something that the extension reports unasked. */
public record ExtensionEvent<E>(String name, Class<E> payload) {}
