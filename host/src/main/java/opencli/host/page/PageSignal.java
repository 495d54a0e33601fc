package opencli.host.page;

/** Something that the page bundle reports unasked, with {@code signal(name, payload)}. */
public record PageSignal<E>(String name, Class<E> payload) {}
