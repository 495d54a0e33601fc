package opencli.installer.e2e.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import opencli.installer.e2e.soak.Faults.Kind;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;

/**
 * Eight sessions work while things break around them. The seed fixes the commands and the faults;
 * how the two interleave is left to the machine.
 */
public final class Soak implements AutoCloseable {
  private static final int COMMANDS_PER_FAULT = 40;
  private static final Duration MAX_RUN = Duration.ofMinutes(40);
  private static final Duration MAX_RECOVERY = Duration.ofSeconds(3);

  /**
   * A request that was sent in time has one more second for its reply, and the client must start.
   */
  private static final Duration MAX_COMMAND = Clerk.TIMEOUT.plusSeconds(2);

  private static final long MAX_GROWTH_KIB = 4096;

  final Ledger ledger = new Ledger();
  final Desk desk = new Desk(ledger);
  final Owner owner = new Owner(new BrowserSetup());

  private final int commands;
  private final Random random;
  private final Faults faults;
  private final List<Clerk> clerks;
  private final Instant began = Instant.now();
  private final AtomicInteger finished = new AtomicInteger();
  private final List<String> late = new CopyOnWriteArrayList<>();
  private final AtomicLong slowestMillis = new AtomicLong();
  private final List<Long> hostKib = new ArrayList<>();
  private final List<Long> workerKib = new ArrayList<>();
  private List<Future<?>> working = List.of();

  Soak(int commands, long seed) {
    this.commands = commands;
    random = new Random(seed);
    faults = new Faults(this, random.nextLong());
    clerks =
        IntStream.range(0, Desk.SESSIONS)
            .mapToObj(i -> new Clerk(i, this, random.nextLong()))
            .toList();
  }

  /** The arguments are the number of commands and the seed. */
  public static void main(String[] args) {
    List<String> violations;
    try (Soak soak =
        new Soak(
            args.length > 0 ? Integer.parseInt(args[0]) : 20_000,
            args.length > 1 ? Long.parseLong(args[1]) : 1)) {
      soak.run(soak::breakThingsThenWatchMemory);
      soak.judgeTimeAndMemory();
      soak.figures().forEach(System.out::println);
      violations = soak.ledger.violations();
    }
    violations.stream()
        .collect(Collectors.groupingBy(violation -> violation.split("[,:]", 2)[0]))
        .values()
        .forEach(
            alike ->
                alike.stream()
                    .limit(8)
                    .forEach(violation -> System.out.println("VIOLATION " + violation)));
    System.out.println(violations.size() + " violations");
    System.exit(violations.isEmpty() ? 0 : 1);
  }

  void run(Runnable trouble) {
    owner.open(desk.url("bystander", "bystander"));
    List<OwnerTab> ownersTabs = owner.tabs();
    ExecutorService threads =
        Executors.newFixedThreadPool(
            clerks.size(), new ThreadFactoryBuilder().setDaemon(true).build());
    working = clerks.stream().<Future<?>>map(clerk -> threads.submit(clerk::work)).toList();
    trouble.run();
    working.forEach(clerk -> Io.get(clerk::get));
    threads.shutdown();
    clerks.forEach(Clerk::leave);
    if (finished.get() < commands) {
      ledger.violation("only " + finished + " commands ran");
    }
    checkForOrphans(ownersTabs);
  }

  /** Each kind once, in the seed's order. */
  void breakEachThing(Predicate<Kind> which) {
    List<Kind> kinds = new ArrayList<>(Stream.of(Kind.values()).filter(which).toList());
    Collections.shuffle(kinds, random);
    for (Kind kind : kinds) {
      awaitCommands(COMMANDS_PER_FAULT);
      if (hasCommandsLeft()) {
        faults.inject(kind, clerks.get(random.nextInt(clerks.size())));
      }
    }
  }

  boolean hasCommandsLeft() {
    return finished.get() < commands && Instant.now().isBefore(began.plus(MAX_RUN));
  }

  void finished(Finished command, Instant started) {
    Duration took = Duration.between(started, Instant.now());
    finished.incrementAndGet();
    slowestMillis.accumulateAndGet(took.toMillis(), Math::max);
    if (took.compareTo(MAX_COMMAND) > 0) {
      late.add("past its deadline, at " + took.toMillis() + " ms: " + command);
    }
  }

  void awaitCommands(int more) {
    int goal = finished.get() + more;
    while (finished.get() < goal && isRunning()) {
      Io.run(() -> Thread.sleep(10));
    }
  }

  @Override
  public void close() {
    owner.close();
    desk.close();
  }

  private boolean isRunning() {
    return hasCommandsLeft() && !working.stream().allMatch(Future::isDone);
  }

  /** One host serves the second half, since a leak would end with its process. */
  private void breakThingsThenWatchMemory() {
    while (finished.get() < commands / 2 && isRunning()) {
      breakEachThing(kind -> true);
    }
    for (int tenth = 6; tenth <= 10; tenth++) {
      while (finished.get() < (long) commands * tenth / 10 && isRunning()) {
        breakEachThing(kind -> !kind.replacesHost());
      }
      measureMemory();
    }
  }

  /** What is live after a full collection. */
  private void measureMemory() {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String histogram =
        owner
            .terminal()
            .program(jcmd)
            .ok(String.valueOf(faults.host().pid()), "GC.class_histogram")
            .strip();
    hostKib.add(Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024);
    faults.worker().cdp("HeapProfiler.collectGarbage", Map.of());
    workerKib.add(
        faults.worker().cdp("Runtime.getHeapUsage", Map.of()).path("usedSize").asLong() / 1024);
  }

  private void checkForOrphans(List<OwnerTab> ownersTabs) {
    try {
      Eventually.passes(
          () ->
              assertThat(
                      owner.tabs().stream()
                          .filter(tab -> !ownersTabs.contains(tab))
                          .map(OwnerTab::url))
                  .as("orphan tabs")
                  .isEmpty());
      assertThat(owner.tabs()).as("the owner's tabs").containsAll(ownersTabs);
      List<ProcessHandle> hosts =
          Stream.concat(faults.formerHosts().stream(), Stream.of(faults.host())).toList();
      owner.quit();
      Eventually.passes(
          () -> assertThat(hosts).as("orphan hosts").noneMatch(ProcessHandle::isAlive));
    } catch (AssertionError orphans) {
      ledger.violation(orphans.getMessage());
    }
  }

  /** Left out of the tests, whose machine may be busy. */
  private void judgeTimeAndMemory() {
    late.forEach(ledger::violation);
    faults.recoveries(Kind.HOST_KILLED).stream()
        .filter(took -> took.compareTo(MAX_RECOVERY) > 0)
        .forEach(
            took -> ledger.violation("recovery from a host kill took " + took.toMillis() + " ms"));
    for (List<Long> samples : List.of(hostKib, workerKib)) {
      // The history of 5,000 commands is still filling before the middle sample.
      if (samples.get(samples.size() - 1) - samples.get(samples.size() / 2) > MAX_GROWTH_KIB) {
        ledger.violation("memory grew, in KiB: " + samples);
      }
    }
  }

  private List<String> figures() {
    List<String> lines = new ArrayList<>();
    lines.add(
        finished
            + " commands in "
            + Duration.between(began, Instant.now()).toSeconds()
            + " s, the slowest "
            + slowestMillis
            + " ms");
    ledger.counts().forEach((what, count) -> lines.add("%7d %s".formatted(count, what)));
    for (Kind kind : List.of(Kind.HOST_KILLED, Kind.WORKER_STOPPED)) {
      lines.add(
          "recovery in ms, "
              + kind
              + ": "
              + faults.recoveries(kind).stream().map(Duration::toMillis).toList());
    }
    ledger.examples().forEach(example -> lines.add("for example, " + example));
    lines.add("live heap in KiB, host: " + hostKib + ", service worker: " + workerKib);
    return lines;
  }
}
