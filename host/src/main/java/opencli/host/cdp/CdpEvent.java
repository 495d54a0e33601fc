package opencli.host.cdp;

/** A DevTools event, with the record that its parameters bind to. */
public record CdpEvent<E>(String name, Class<E> payload) {}
