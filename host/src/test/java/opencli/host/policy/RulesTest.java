package opencli.host.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.command.Args;
import opencli.host.policy.Denial.Rule;
import opencli.host.policy.Policy.Admission;
import opencli.host.policy.Policy.SiteRule;
import org.junit.jupiter.api.Test;

class RulesTest {
  private final Random random = new Random(6);

  @Test
  void theNarrowestRuleDecides() {
    Rules rules =
        rules(
            Admission.DENY,
            Terms.NONE,
            Set.of(),
            rule("bank.test", Admission.ALLOW),
            rule("admin.bank.test", Admission.ASK));

    assertThat(rules.againstVisiting("https://www.bank.test/")).isEmpty();
    assertThat(rules.againstVisiting("https://a.admin.bank.test/"))
        .map(Denial::rule)
        .hasValue(Rule.SITE_ASK_FIRST);
    assertThat(rules.againstVisiting("https://shop.test/"))
        .map(Denial::rule)
        .hasValue(Rule.SITE_DENIED);
    assertThat(rules.againstBinding("about:blank")).map(Denial::rule).hasValue(Rule.SITE_DENIED);
  }

  @Test
  void anApprovalAnswersNeitherANarrowerRuleNorADenial() {
    Rules rules =
        rules(
            Admission.ASK,
            Terms.NONE,
            Set.of(Site.of("bank.test")),
            rule("admin.bank.test", Admission.ASK),
            rule("vault.bank.test", Admission.DENY));

    assertThat(rules.againstVisiting("https://www.bank.test/")).isEmpty();
    assertThat(rules.againstVisiting("https://admin.bank.test/")).isPresent();
    assertThat(rules.againstVisiting("https://vault.bank.test/")).isPresent();
  }

  @Test
  void noOptionOfASessionEverLoosensARule() {
    for (int run = 0; run < 2000; run++) {
      Rules before = anyRules();
      Args args =
          Args.NONE
              .with("allow", sites(2).map(Site::toString).toList())
              .with("read-only", String.valueOf(random.nextBoolean()));
      Rules after =
          new Rules(before.policy(), before.terms().tightenedBy(args), before.approved(), false);
      Site site = anySite();
      boolean writing = random.nextBoolean();
      if (before.against(site, writing).isPresent()) {
        assertThat(after.against(site, writing)).as("%s at %s", after, site).isPresent();
      }
    }
  }

  @Test
  void theFenceDecidesAsTheRulesDo() {
    for (int run = 0; run < 3000; run++) {
      Rules rules = anyRules();
      boolean writing = random.nextBoolean();
      Fence fence = Fence.of(rules, writing);
      sites(10)
          .forEach(
              site ->
                  assertThat(passes(fence, site))
                      .as("%s at %s", rules, site)
                      .isEqualTo(rules.against(site, writing).isEmpty()));
    }
  }

  /** As Chrome's filter: the highest priority wins, and at a tie "allow" does. */
  private static boolean passes(Fence fence, Site site) {
    return fence.sections().stream()
        .filter(
            section ->
                section.hosts().isEmpty()
                    || section.hosts().stream()
                        .anyMatch(host -> new Site(host, section.port()).covers(site)))
        .max(Comparator.comparing(Fence.Section::priority).thenComparing(Fence.Section::open))
        .map(Fence.Section::open)
        .orElse(true);
  }

  private Rules anyRules() {
    List<List<Site>> allow =
        Stream.generate(() -> sites(3).toList()).limit(random.nextInt(3)).toList();
    return rules(
        anyAdmission(),
        new Terms(false, random.nextInt(9) == 0, allow),
        sites(2).collect(Collectors.toSet()),
        sites(5)
            .distinct()
            .map(site -> new SiteRule(site, anyAdmission(), random.nextBoolean()))
            .toArray(SiteRule[]::new));
  }

  private Admission anyAdmission() {
    return List.of(Admission.values()).get(random.nextInt(3));
  }

  private Stream<Site> sites(int most) {
    return Stream.generate(this::anySite).limit(1 + random.nextInt(most));
  }

  private Site anySite() {
    String host =
        Stream.generate(() -> random.nextBoolean() ? "a" : "b")
            .limit(1 + random.nextInt(3))
            .collect(Collectors.joining("."));
    return new Site(host, List.of(0, 0, 81, 82).get(random.nextInt(4)));
  }

  private static SiteRule rule(String site, Admission admission) {
    return new SiteRule(Site.of(site), admission, false);
  }

  private static Rules rules(Admission others, Terms terms, Set<Site> approved, SiteRule... sites) {
    return new Rules(
        new Policy(false, others, List.of(sites), false, false, true, false, List.of()),
        terms,
        approved,
        false);
  }
}
