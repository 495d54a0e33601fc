package opencli.host.policy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Invocation;
import opencli.host.policy.Denial.Rule;
import opencli.host.policy.Policy.Admission;
import opencli.host.policy.Policy.SiteRule;

/**
 * Everything that holds for one session at one moment. It decides, and does no I/O.
 *
 * @param approved the ask-first sites that the owner has let this session use
 */
record Rules(Policy policy, Terms terms, Set<Site> approved, boolean paused) {
  /** A host that no rule can name, which stands for all those that none does. */
  static final Site ANY_OTHER = new Site("*", 0);

  /** False in the usual case, where no address needs looking at. */
  boolean limitsSites() {
    return policy.otherSites() != Admission.ALLOW
        || !policy.sites().isEmpty()
        || !terms.allow().isEmpty();
  }

  Optional<Denial> againstAnything() {
    return when(
        paused,
        Rule.PAUSED,
        "The browser's owner has paused this session. Wait until they resume it.");
  }

  /** What follows from a command's declaration, on whatever site. */
  Optional<Denial> against(Invocation invocation) {
    Command command = invocation.command();
    boolean reveals = invocation.args().has(Command.REVEAL);
    Access access = command.access();
    boolean credentials = access == Access.READ_CREDENTIALS || access == Access.WRITE_CREDENTIALS;
    boolean unsafe = reveals || credentials || access == Access.CODE;
    boolean exports = reveals || (credentials && command.name().endsWith(" export"));
    if (!unsafe) {
      return Optional.empty();
    }
    String what = reveals ? "--reveal" : "`" + command.name() + "`";
    return when(policy.safeMode(), Rule.SAFE_MODE, "The owner's safe mode rules out " + what + ".")
        .or(
            () ->
                when(
                    terms.safe(),
                    Rule.SESSION_SAFE,
                    "This session is --safe, which rules out " + what + "."))
        .or(
            () ->
                when(
                    exports && !policy.credentialExport(),
                    Rule.CREDENTIAL_EXPORT,
                    "The owner has turned credential export off, which rules out " + what + "."));
  }

  Optional<Denial> againstVisiting(String url) {
    return Site.ofUrl(url).flatMap(this::againstVisiting);
  }

  /** An ask-first denial is given only when approval would be enough. */
  Optional<Denial> againstVisiting(Site site) {
    Optional<SiteRule> rule = policy.ruleFor(site);
    Admission admission = rule.map(SiteRule::admission).orElse(policy.otherSites());
    if (admission == Admission.DENY) {
      return Optional.of(
          new Denial(Rule.SITE_DENIED, source(rule) + " denies " + site + ".", site));
    }
    if (!terms.allows(site)) {
      return Optional.of(
          new Denial(Rule.SESSION_ALLOW, site + " is outside this session's --allow.", site));
    }
    if (admission == Admission.ASK && !isApproved(site, rule)) {
      return Optional.of(
          new Denial(
              Rule.SITE_ASK_FIRST, source(rule) + " says to ask before using " + site + ".", site));
    }
    return Optional.empty();
  }

  /** A page without a site may have been written by any, so it counts as one that no rule names. */
  Optional<Denial> againstBinding(String url) {
    return Site.ofUrl(url).isPresent()
        ? againstVisiting(url)
        : againstVisiting(ANY_OTHER)
            .map(
                denial ->
                    new Denial(
                        denial.rule() == Rule.SESSION_ALLOW ? Rule.SESSION_ALLOW : Rule.SITE_DENIED,
                        "This tab shows no site, and only listed sites are allowed."));
  }

  Optional<Denial> againstWriting(Site site) {
    Optional<SiteRule> rule = policy.ruleFor(site).filter(SiteRule::readOnly);
    return when(terms.readOnly(), Rule.SESSION_READ_ONLY, "This session is --read-only.")
        .or(
            () ->
                rule.map(
                    found ->
                        new Denial(
                            Rule.SITE_READ_ONLY,
                            source(rule) + " makes " + site + " read-only.",
                            site)));
  }

  Optional<Denial> against(Site site, boolean writing) {
    return againstVisiting(site).or(() -> writing ? againstWriting(site) : Optional.empty());
  }

  /** What an approval for this site covers: its rule's site, or else just itself. */
  Site toApprove(Site site) {
    return policy.ruleFor(site).map(SiteRule::site).orElse(site);
  }

  /** Every site at which a decision can differ from that of the sites around it. */
  Stream<Site> named() {
    return Stream.of(
            policy.sites().stream().map(SiteRule::site),
            terms.allow().stream().flatMap(List::stream),
            approved.stream())
        .flatMap(sites -> sites);
  }

  /** Approving a wider site does not answer a narrower rule. */
  private boolean isApproved(Site site, Optional<SiteRule> rule) {
    return rule.map(found -> approved.contains(found.site()))
        .orElseGet(() -> approved.stream().anyMatch(each -> each.covers(site)));
  }

  private static String source(Optional<SiteRule> rule) {
    return "The owner's rule for "
        + rule.map(found -> found.site().toString()).orElse("unlisted sites");
  }

  private static Optional<Denial> when(boolean applies, Rule rule, String message) {
    return applies ? Optional.of(new Denial(rule, message)) : Optional.empty();
  }
}
