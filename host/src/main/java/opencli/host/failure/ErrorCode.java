package opencli.host.failure;

import java.util.Locale;

/** What a caller branches on. Each feature lists its codes in an enum that implements this. */
public interface ErrorCode {
  String name();

  default String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** 1 for a failure, 2 for wrong usage. */
  default int exitStatus() {
    return 1;
  }
}
