package opencli.host.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import opencli.host.failure.Failure;
import org.junit.jupiter.api.Test;

class LeaseTableTest {
  private static final List<String> NAMES = List.of("a", "b", "c");

  private final LeaseTable table = new LeaseTable();

  /** A random history, with what an observer outside the table knows about it. */
  private static final class History {
    final LeaseTable table = new LeaseTable();
    final Set<Integer> open = new HashSet<>(Set.of(1, 2, 3));
    final Set<Integer> ownersTabs = new HashSet<>(open);
    final Random random;
    int nextTab = 4;

    History(long seed) {
      random = new Random(seed);
    }

    /** Returns whether the session itself asked for the step. */
    boolean step(String name) {
      if (open.isEmpty()) {
        ownersTabs.add(openTab());
      }
      int tab = open.stream().sorted().skip(random.nextInt(open.size())).findFirst().orElseThrow();
      int kind = random.nextInt(10);
      switch (kind) {
        case 0, 1 -> {
          close(table.bind(name, tab, kind == 1));
          ownersTabs.add(tab);
        }
        case 2 -> {
          table.checkMayOwn(name);
          table.own(name, openTab());
        }
        case 3 -> table.select(name, tab);
        case 4 -> close(table.close(name, tab));
        case 5 -> close(table.release(name));
        case 6 -> {
          int popup = openTab();
          if (table.holderOf(tab).map(Lease::bound).orElse(true)) {
            ownersTabs.add(popup);
          }
          table.opened(tab, popup);
        }
        case 7 -> {
          open.remove(tab);
          table.lose(tab, Ending.TAB_CLOSED);
        }
        default -> close(table.end(name, kind == 8 ? Ending.OWNER_STOPPED : Ending.DAEMON_STOPPED));
      }
      return kind <= 5;
    }

    int openTab() {
      open.add(nextTab);
      return nextTab++;
    }

    void close(List<Integer> tabs) {
      assertThat(tabs).as("we never close the owner's tab").noneMatch(ownersTabs::contains);
      tabs.forEach(open::remove);
    }
  }

  @Test
  void theRulesHoldThroughRandomHistories() {
    for (long seed = 0; seed < 400; seed++) {
      History history = new History(seed);
      for (int step = 0; step < 80; step++) {
        String name = NAMES.get(history.random.nextInt(NAMES.size()));
        List<Lease> before = history.table.all();
        try {
          boolean asked = history.step(name);
          checkTransition(before, history.table, asked ? name : "");
        } catch (Failure refused) {
          assertThat(history.table.all())
              .as("a refusal changes nothing, seed %d", seed)
              .isEqualTo(before);
        }
        checkState(history);
      }
    }
  }

  private static void checkState(History history) {
    List<Integer> held =
        history.table.all().stream().flatMap(lease -> lease.tabs().stream()).toList();
    assertThat(held).doesNotHaveDuplicates().allMatch(history.open::contains);
    assertThat(history.open)
        .as("no tab of ours is left behind")
        .allMatch(tab -> held.contains(tab) || history.ownersTabs.contains(tab));
    for (Lease lease : history.table.all()) {
      assertThat(lease.tabs().isEmpty()).isEqualTo(lease.ended() != null);
      assertThat(
              lease.current() == null
                  ? !lease.bound() || lease.ended() != null
                  : lease.tabs().contains(lease.current()))
          .isTrue();
    }
    LeaseTable afterCrash = new LeaseTable();
    assertThat(afterCrash.restore(history.table.all(), true, history.open)).isEmpty();
    assertThat(afterCrash.all()).isEqualTo(history.table.all());
  }

  private static void checkTransition(List<Lease> before, LeaseTable table, String asker) {
    for (Lease was : before) {
      if (!was.session().equals(asker)) {
        Lease now = table.find(was.session()).orElseThrow();
        assertThat(now.current()).as("a lease never moves by itself").isIn(was.current(), null);
        assertThat(now.failsClosed() || !was.failsClosed()).isTrue();
      }
    }
  }

  @Test
  void aRestartOfTheBrowserEndsEveryLeaseAndClosesNothing() {
    table.bind("mail", 1, false);
    table.own("job", 2);
    LeaseTable next = new LeaseTable();

    assertThat(next.restore(table.all(), false, Set.of(1, 2))).isEmpty();

    assertThat(next.whyNotLive("mail").code()).isEqualTo(LeaseError.BOUND_TAB_GONE);
    assertThat(next.whyNotLive("mail").detail("reason")).contains(Ending.BROWSER_EXITED);
    assertThat(next.whyNotLive("job").code()).isEqualTo(LeaseError.NO_SESSION);
    assertThat(next.holderOf(1)).isEmpty();
  }

  @Test
  void aStopWhileNoHostRanIsCarriedOutByTheNext() {
    Lease stopped = new Lease("job", false, List.of(2), 2, Ending.OWNER_STOPPED, 0);

    assertThat(table.restore(List.of(stopped), true, Set.of(2))).containsExactly(2);
    assertThatThrownBy(() -> table.checkMayOwn("job")).hasMessageContaining("owner stopped");
  }

  @Test
  void aDiscardedTabKeepsItsLeaseUnderItsNewId() {
    table.bind("mail", 1, false);
    table.replaced(1, 9);

    assertThat(table.live("mail").current()).isEqualTo(9);
    assertThat(table.holderOf(1)).isEmpty();
  }

  @Test
  void reservedRefsSurviveEverythingButARelease() {
    table.bind("mail", 1, false);
    table.reserveRefs("mail", 500);
    table.lose(1, Ending.TAB_CLOSED);
    table.bind("mail", 2, false);
    assertThat(table.live("mail").refsReserved()).isEqualTo(500);

    table.release("mail");
    table.bind("mail", 2, false);
    assertThat(table.live("mail").refsReserved()).isZero();
  }
}
