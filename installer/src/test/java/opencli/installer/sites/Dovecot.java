package opencli.installer.sites;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Programs;
import opencli.installer.e2e.stage.Running;
import opencli.installer.e2e.stage.Scratch;
import opencli.installer.e2e.stage.Terminal;

/** Debian's Dovecot with one user, unprivileged, on loopback and in a folder of its own. */
public final class Dovecot implements AutoCloseable {
  static final String USER = "me@example.com";
  static final String PASSWORD = "imap-test-password";

  private static final String CONFIGURATION =
      """
      base_dir = %1$s/run
      state_dir = %1$s/state
      log_path = /dev/stderr
      protocols = imap
      listen = 127.0.0.1
      ssl = no
      disable_plaintext_auth = no
      default_internal_user = %2$s
      default_login_user = %2$s
      default_internal_group = %3$s
      first_valid_uid = 1
      mail_location = maildir:~/Maildir
      mail_fsync = never
      passdb {
        driver = static
        args = password=%4$s
      }
      userdb {
        driver = static
        args = home=%1$s/mail allow_all_users=yes
      }
      service anvil {
        chroot =
      }
      service imap-login {
        chroot =
        inet_listener imap {
          port = %5$d
        }
      }
      """;

  /** A stored message, under the names of doveadm's fields. */
  public record Message(
      @JsonProperty("hdr.subject.utf8") String subject,
      @JsonProperty("hdr.to") String to,
      String flags,
      String body) {
    public boolean isRead() {
      return flags.contains("\\Seen");
    }
  }

  private final Scratch scratch = new Scratch();
  private final int port = freePort();
  private final Terminal shell = new Terminal(unprivileged(), Map.of(), scratch.path(), "");
  private final String configuration = scratch.path().resolve("dovecot.conf").toString();
  private final Running server;

  Dovecot() {
    String user = shell.ok("id", "-un");
    shell.program("chown").ok(user, ".");
    shell.write(
        configuration,
        CONFIGURATION.formatted(scratch.path(), user, shell.ok("id", "-gn"), PASSWORD, port));
    server = shell.start("/usr/sbin/dovecot", "-F", "-c", configuration);
    Eventually.passes(
        () -> Io.run(() -> new Socket(InetAddress.getLoopbackAddress(), port).close()));
    doveadm().ok("mailbox", "create", "-u", USER, "-s", "Drafts", "Sent", "Trash", "Archive");
  }

  int port() {
    return port;
  }

  /** Puts a plain-text message in the inbox. */
  public void deliver(String from, String subject, String body) {
    String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(Instant.now().atZone(ZoneOffset.UTC));
    String message =
        """
        From: %s
        To: %s
        Subject: %s
        Date: %s
        Content-Type: text/plain; charset=utf-8

        %s
        """
            .formatted(from, USER, subject, date, body);
    doveadm().withStdin(message).ok("save", "-u", USER);
  }

  /** The messages of a folder with this in their subject. */
  public List<Message> find(String folder, String subject) {
    String fields = "hdr.subject.utf8 hdr.to flags body";
    return doveadm()
        .json("-f", "json", "fetch", "-u", USER, fields, "mailbox", folder, "subject", subject)
        .valueStream()
        .map(message -> Json.bind(message, Message.class))
        .toList();
  }

  @Override
  public void close() {
    server.close();
    scratch.close();
  }

  private Terminal doveadm() {
    return shell.prefixed("doveadm", "-c", configuration);
  }

  /** Dovecot refuses to keep mail as root. */
  private static List<String> unprivileged() {
    return Programs.isRoot()
        ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
        : List.of();
  }

  private static int freePort() {
    return Io.get(
        () -> {
          try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
          }
        });
  }
}
