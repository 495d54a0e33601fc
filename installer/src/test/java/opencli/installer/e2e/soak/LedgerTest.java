package opencli.installer.e2e.soak;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.installer.e2e.stage.Finished;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A soak that finds nothing means something only if its judge can find things. */
class LedgerTest {
  @ParameterizedTest
  @CsvSource({
    "DONE, a, ''", "UNKNOWN, a, ''", "UNKNOWN, '', ''", "NOT_DONE, '', ''",
    "DONE, '', falsely", "NOT_DONE, a, falsely", "UNKNOWN, aa, doubled", "DONE, b, on a wrong tab"
  })
  void judgesAClaimByWhatArrived(Ledger.Claim claim, String arrivals, String verdict) {
    Ledger ledger = new Ledger();
    ledger.expect("key", "a").answered(claim, new Finished("click", 0, "", ""));

    arrivals.chars().forEach(tab -> ledger.arrived("key", Character.toString(tab)));

    assertThat(ledger.violations())
        .hasSize(verdict.isEmpty() ? 0 : 1)
        .allMatch(each -> each.startsWith(verdict));
  }
}
