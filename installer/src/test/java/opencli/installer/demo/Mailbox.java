package opencli.installer.demo;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.Io;

/** The demo app's data. Every address and message in it is invented. */
public final class Mailbox {
  public static final String ADDRESS = "me@example.com";

  /** A message. Its folder is {@code inbox}, {@code sent} or {@code archive}. */
  public record Mail(
      int id,
      String folder,
      String from,
      String to,
      String subject,
      String body,
      String date,
      boolean unread) {
    Mail changed(String newFolder, boolean stillUnread) {
      return new Mail(id, newFolder, from, to, subject, body, date, stillUnread);
    }

    boolean mentions(String text) {
      return String.join("\n", from, to, subject, body)
          .toLowerCase(Locale.ROOT)
          .contains(text.toLowerCase(Locale.ROOT));
    }
  }

  private final Map<Integer, Mail> mails = new TreeMap<>(Comparator.reverseOrder());

  Mailbox() {
    samples().forEach(this::store);
  }

  /** What a new inbox holds. */
  public static List<Mail> samples() {
    return List.of(
        Io.get(() -> Json.MAPPER.readValue(Webmail.resource("inbox.json"), Mail[].class)));
  }

  /** Newest first. */
  public synchronized List<Mail> search(String folder, String text) {
    return mails.values().stream()
        .filter(mail -> mail.folder().equals(folder) && mail.mentions(text.strip()))
        .toList();
  }

  public List<Mail> in(String folder) {
    return search(folder, "");
  }

  public synchronized Optional<Mail> find(int id) {
    return Optional.ofNullable(mails.get(id));
  }

  /** Puts a new message in the inbox. */
  @CanIgnoreReturnValue
  public synchronized Mail deliver(String from, String subject, String body) {
    return store(new Mail(mails.size() + 1, "inbox", from, ADDRESS, subject, body, now(), true));
  }

  synchronized Mail send(String to, String subject, String body) {
    return store(new Mail(mails.size() + 1, "sent", ADDRESS, to, subject, body, now(), false));
  }

  @CanIgnoreReturnValue
  synchronized Mail store(Mail mail) {
    mails.put(mail.id(), mail);
    return mail;
  }

  private static String now() {
    return Instant.now().toString();
  }
}
