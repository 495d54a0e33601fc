package opencli.installer.sites;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Scratch;
import opencli.installer.e2e.stage.Terminal;

/** Debian's DokuWiki as a closed wiki with one user. It reads none of the system's pages. */
public final class DokuWiki implements AutoCloseable {
  static final String USER = "editor";
  static final String PASSWORD = "wiki-test-password";

  private static final String CODE = "/usr/share/dokuwiki";
  private static final String DATA_FOLDERS =
      "attic cache index locks log media media_attic media_meta meta pages tmp";
  private static final String CONFIGURATION =
      """
      <?php
      $conf['title'] = 'Team wiki';
      $conf['savedir'] = __DIR__;
      $conf['useacl'] = 1;
      $conf['updatecheck'] = 0;
      $conf['dnslookups'] = 0;
      $conf['disableactions'] = 'register,resendpwd';
      """;

  private final Scratch scratch = new Scratch();
  private final Terminal php =
      new Terminal(
          List.of("php", "-d", "auto_prepend_file=" + scratch.path().resolve("prepend.php")),
          Map.of(),
          scratch.path(),
          "");
  private final PhpServer server;

  public DokuWiki() {
    php.program("mkdir").ok(DATA_FOLDERS.split(" ", -1));
    php.write("prepend.php", "<?php define('DOKU_CONF', __DIR__ . '/');");
    php.write("local.php", CONFIGURATION);
    php.write("plugins.local.php", "<?php $plugins['testing'] = 0;");
    php.write("acl.auth.php", "*\t@ALL\t0\n*\t@user\t16\n");
    String hash = php.ok("-r", "echo password_hash($argv[1], PASSWORD_BCRYPT);", PASSWORD);
    php.write("users.auth.php", USER + ":" + hash + ":Editor:editor@example.com:user\n");
    server = new PhpServer(php, "dokuwiki", CODE);
    save("start", "====== Team wiki ======\nSee [[onboarding]] and [[releases]].", "First page");
    save("onboarding", "====== Onboarding ======\nAsk for a laptop and a badge.", "First draft");
    save("releases", "====== Releases ======\nWe release on Tuesdays.", "First draft");
  }

  public String url(String path) {
    return server.url(path);
  }

  /** Saves a revision and indexes it, with DokuWiki's own tools. */
  public void save(String page, String text, String summary) {
    // A revision is named by the second in which it was saved.
    long saved = pageFile(page).toFile().lastModified() / 1000;
    Eventually.holds("a new second", () -> Instant.now().getEpochSecond() > saved);
    String draft = php.write("draft.txt", text).toString();
    php.ok(CODE + "/bin/dwpage.php", "-u", USER, "commit", "-m", summary, draft, page);
    php.ok(CODE + "/bin/indexer.php", "-q");
  }

  public String text(String page) {
    return Io.get(() -> Files.readString(pageFile(page)));
  }

  /** The summaries in a page's change log, oldest first. */
  public List<String> summaries(String page) {
    Path log = scratch.path().resolve("meta/" + page + ".changes");
    return Io.get(() -> Files.readAllLines(log)).stream()
        .map(line -> line.split("\t", -1)[5])
        .toList();
  }

  @CanIgnoreReturnValue
  public OwnerTab openSignedIn(Owner owner) {
    OwnerTab tab = owner.open(url("/doku.php?id=start&do=login"));
    tab.element("#dw__login [name=u]").sendKeys(USER);
    tab.element("#dw__login [name=p]").sendKeys(PASSWORD + "\n");
    tab.element(".action.logout");
    return tab;
  }

  @Override
  public void close() {
    server.close();
    scratch.close();
  }

  private Path pageFile(String page) {
    return scratch.path().resolve("pages/" + page + ".txt");
  }
}
