package opencli.host.command;

import org.jspecify.annotations.Nullable;

/** A command with its arguments. The session is null exactly when the command's scope has none. */
public record Invocation(Command command, @Nullable String session, Args args) {}
