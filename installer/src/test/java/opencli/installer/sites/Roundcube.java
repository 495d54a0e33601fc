package opencli.installer.sites;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import opencli.installer.demo.Mailbox;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Scratch;
import opencli.installer.e2e.stage.Terminal;

/** Debian's Roundcube over its own Dovecot. It reads none of the system's settings or mail. */
public final class Roundcube implements AutoCloseable {
  /** Sending is pointed at the IMAP port, where it fails at once and reaches no mail server. */
  private static final String CONFIGURATION =
      """
      <?php
      $config['db_dsnw'] = 'sqlite:///' . __DIR__ . '/roundcube.db?mode=0600';
      $config['imap_host'] = $config['smtp_host'] = '127.0.0.1:%d';
      $config['temp_dir'] = $config['log_dir'] = __DIR__;
      $config['des_key'] = 'a key for loopback tests';
      $config['session_lifetime'] = 600;
      $config['enable_spellcheck'] = false;
      """;

  private final Scratch scratch = new Scratch();
  private final Dovecot dovecot = new Dovecot();
  private final PhpServer server;

  public Roundcube() {
    Terminal php =
        new Terminal(
            List.of("php"),
            Map.of("ROUNDCUBE_CONFIG_DIR", scratch.path().toString()),
            scratch.path(),
            "");
    php.write("config.inc.php", CONFIGURATION.formatted(dovecot.port()));
    for (String shipped : List.of("defaults.inc.php", "mimetypes.php")) {
      Io.get(() -> Files.copy(Path.of("/etc/roundcube", shipped), scratch.path().resolve(shipped)));
    }
    server = new PhpServer(php, "roundcube", "/var/lib/roundcube/public_html");
    for (Mailbox.Mail mail : Mailbox.samples()) {
      dovecot.deliver(mail.from(), mail.subject(), mail.body());
    }
  }

  public String url(String path) {
    return server.url(path);
  }

  public Dovecot mail() {
    return dovecot;
  }

  @CanIgnoreReturnValue
  public OwnerTab openSignedIn(Owner owner) {
    OwnerTab tab = owner.open(url("/"));
    tab.element("#rcmloginuser").sendKeys(Dovecot.USER);
    tab.element("#rcmloginpwd").sendKeys(Dovecot.PASSWORD + "\n");
    tab.element("#messagelist tbody tr");
    return tab;
  }

  @Override
  public void close() {
    server.close();
    dovecot.close();
    scratch.close();
  }
}
