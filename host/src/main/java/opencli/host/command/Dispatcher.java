package opencli.host.command;

/** Runs commands. It throws nothing but {@link Failure}. */
public interface Dispatcher {
  Catalog catalog();

  Reply run(Invocation invocation, Caller caller);
}
