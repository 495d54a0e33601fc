package opencli.host.port;

/** An operation of the extension's service worker, with the record that its result binds to. */
public record ExtensionCall<R>(String name, Class<R> result) {
  public static ExtensionCall<Nothing> of(String name) {
    return new ExtensionCall<>(name, Nothing.class);
  }
}
