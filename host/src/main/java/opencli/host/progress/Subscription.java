package opencli.host.progress;

/** Ends a listener or undoes an override. */
public interface Subscription extends AutoCloseable {
  @Override
  void close();
}
