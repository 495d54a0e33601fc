package opencli.installer.sites;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.AtExit;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.Terminal;

/**
 * {@code ./dev sites [runs]}: runs every shipped workflow on its application, in a background tab.
 */
public final class SiteChecks {
  private SiteChecks() {}

  public static void main(String[] args) {
    if (args.length > 1 || (args.length == 1 && !args[0].matches("[1-9]\\d{0,3}"))) {
      System.err.println("usage: ./dev sites [number of runs]");
      System.exit(2);
    }
    int runs = args.length == 0 ? 1 : Integer.parseInt(args[0]);
    SiteServers servers = AtExit.close(SiteServers.start());
    Owner owner = AtExit.close(new Owner(new BrowserSetup()));
    int failures = 0;
    for (CheckedSite site :
        List.of(
            new WebmailChecks(servers.webmail()),
            new RoundcubeChecks(servers.roundcube()),
            new DokuWikiChecks(servers.dokuWiki()))) {
      failures += check(site, owner, runs);
    }
    System.out.println(failures == 0 ? "Every run passed." : failures + " runs failed.");
    System.exit(failures == 0 ? 0 : 1);
  }

  private static int check(CheckedSite site, Owner owner, int runs) {
    Agent agent = new Agent(owner.terminal(), site.sitemap());
    site.signIn(owner);
    assertThat(agent.json("bind").at("/sitemap/site").asText()).isEqualTo(site.sitemap());
    owner.lookAway();
    agent.ok("sitemap", "verify");
    List<String> shipped = shippedWorkflows(site);
    assertThat(site.checks()).containsOnlyKeys(shipped);
    int failures = 0;
    for (String workflow : shipped) {
      long passed = IntStream.range(0, runs).filter(run -> passes(site, agent, workflow)).count();
      System.out.printf("%-22s %d of %d%n", site.sitemap() + " " + workflow, passed, runs);
      failures += runs - (int) passed;
    }
    return failures;
  }

  private static boolean passes(CheckedSite site, Agent agent, String workflow) {
    String word = "w" + UUID.randomUUID().toString().substring(0, 8);
    try {
      site.checks().get(workflow).accept(new Round(agent, workflow, word));
      return true;
    } catch (AssertionError e) {
      System.out.println(site.sitemap() + " " + workflow + " failed: " + e.getMessage());
      return false;
    }
  }

  private static List<String> shippedWorkflows(CheckedSite site) {
    Path folder = Terminal.DISTRIBUTION.resolve("sitemaps/" + site.sitemap() + "/workflows");
    return Stream.of(folder.toFile().list()).map(file -> file.replace(".md", "")).sorted().toList();
  }
}
