package opencli.installer.e2e.soak;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.Finished;

/** What the agents were told, beside what the server saw. */
final class Ledger {
  /** What a command's reply says of its write. */
  enum Claim {
    DONE,
    NOT_DONE,
    UNKNOWN
  }

  /** One write that was asked for. */
  static final class Write {
    private final String tab;
    private final List<String> arrivedFrom = new CopyOnWriteArrayList<>();
    private volatile Claim claim = Claim.UNKNOWN;
    private volatile String reply = "";

    private Write(String tab) {
      this.tab = tab;
    }

    void answered(Claim told, Finished finished) {
      claim = told;
      reply = finished.toString();
    }

    private Optional<String> violation() {
      int count = arrivedFrom.size();
      if (arrivedFrom.stream().anyMatch(from -> !from.equals(tab))) {
        return Optional.of("on a wrong tab, " + arrivedFrom + " for " + tab + ": " + reply);
      }
      if (count > 1) {
        return Optional.of("doubled: " + reply);
      }
      boolean untrue = claim == (count == 0 ? Claim.DONE : Claim.NOT_DONE);
      return untrue
          ? Optional.of("falsely reported, as " + count + " arrived: " + reply)
          : Optional.empty();
    }
  }

  private final Queue<Write> writes = new ConcurrentLinkedQueue<>();
  private final Map<String, Write> latestByKey = new ConcurrentHashMap<>();
  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();
  private final Map<String, String> examples = new ConcurrentHashMap<>();
  private final List<String> violations = new CopyOnWriteArrayList<>();

  /** From now on, a write that arrives under this key is this one. */
  Write expect(String key, String tab) {
    Write write = new Write(tab);
    writes.add(write);
    latestByKey.put(key, write);
    return write;
  }

  void arrived(String key, String tab) {
    Write write = latestByKey.get(key);
    if (write == null) {
      violation("a write that nobody asked for: " + key + " in " + tab);
    } else {
      write.arrivedFrom.add(tab);
    }
  }

  void count(String what) {
    counts.merge(what, 1, Integer::sum);
  }

  void failed(String code, Finished reply) {
    count("replies " + code);
    examples.putIfAbsent(code, reply.out().strip());
  }

  /** The first reply with each error code. */
  Collection<String> examples() {
    return examples.values();
  }

  void violation(String what) {
    violations.add(what);
  }

  Map<String, Integer> counts() {
    Map<String, Integer> all = new TreeMap<>(counts);
    for (Write write : writes) {
      all.merge(
          "writes "
              + write.claim.name().toLowerCase(Locale.ROOT)
              + ", arrived "
              + write.arrivedFrom.size(),
          1,
          Integer::sum);
    }
    return all;
  }

  List<String> violations() {
    return Stream.concat(
            violations.stream(), writes.stream().flatMap(write -> write.violation().stream()))
        .toList();
  }
}
