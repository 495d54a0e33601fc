package opencli.host.port;

/** The result of a call, or the payload of an event, that carries no data of use. */
public record Nothing() {}
