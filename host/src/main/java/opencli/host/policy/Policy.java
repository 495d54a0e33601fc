package opencli.host.policy;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The owner's settings, as the extension's options page stores them.
 *
 * @param otherSites what holds where no entry of {@code sites} does
 * @param exportAnywhere whether {@code --unsafe} may take credentials outside the state folder
 * @param uploadFolders if there are any, uploads come from these alone
 */
record Policy(
    boolean paused,
    Admission otherSites,
    List<SiteRule> sites,
    boolean safeMode,
    boolean askBeforeWrites,
    boolean credentialExport,
    boolean exportAnywhere,
    List<String> uploadFolders) {

  /** What holds until the extension has been heard. */
  static final Policy CLOSED =
      new Policy(true, Admission.ALLOW, List.of(), true, true, false, false, List.of());

  enum Admission {
    @JsonProperty("allow")
    ALLOW,
    @JsonProperty("ask")
    ASK,
    @JsonProperty("deny")
    DENY
  }

  record SiteRule(Site site, Admission admission, boolean readOnly) {}

  /** The narrowest rule that covers the site. */
  Optional<SiteRule> ruleFor(Site site) {
    return sites.stream()
        .filter(rule -> rule.site().covers(site))
        .max(Comparator.comparing(SiteRule::site, Site.NARROWNESS));
  }
}
