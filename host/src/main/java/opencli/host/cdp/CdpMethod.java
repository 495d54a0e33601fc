package opencli.host.cdp;

import opencli.host.port.Nothing;

/** A DevTools method, with the record that its result binds to. */
public record CdpMethod<R>(String name, Class<R> result) {
  public static CdpMethod<Nothing> of(String name) {
    return new CdpMethod<>(name, Nothing.class);
  }
}
