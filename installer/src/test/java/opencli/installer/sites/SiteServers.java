package opencli.installer.sites;

import opencli.installer.demo.Mailbox;
import opencli.installer.demo.Webmail;
import opencli.installer.e2e.stage.AtExit;

/** The three applications that sitemaps are shipped for. */
public record SiteServers(Webmail webmail, Roundcube roundcube, DokuWiki dokuWiki)
    implements AutoCloseable {
  public static SiteServers start() {
    return new SiteServers(new Webmail(), new Roundcube(), new DokuWiki());
  }

  /** Keeps them up until Ctrl-C. */
  public static void main(String[] args) throws InterruptedException {
    SiteServers servers = AtExit.close(start());
    String row = "%-10s %-36s user: %-15s password: %s%n";
    System.out.printf(
        row, "Demo Mail", servers.webmail.url("/"), Mailbox.ADDRESS, Webmail.PASSWORD);
    System.out.printf(row, "Roundcube", servers.roundcube.url("/"), Dovecot.USER, Dovecot.PASSWORD);
    System.out.printf(row, "DokuWiki", servers.dokuWiki.url("/"), DokuWiki.USER, DokuWiki.PASSWORD);
    System.out.println("Ctrl-C stops them and deletes their data.");
    Thread.currentThread().join();
  }

  @Override
  public void close() {
    webmail.close();
    roundcube.close();
    dokuWiki.close();
  }
}
