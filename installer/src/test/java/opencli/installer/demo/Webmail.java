package opencli.installer.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.LoopbackServer;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Visit;

/** Demo Mail: a small webmail app behind a sign-in, for the demo, the tests and benchmarks. */
public final class Webmail implements AutoCloseable {
  public static final String PASSWORD = "correct horse battery staple";
  private static final Pattern MESSAGE = Pattern.compile("/api/messages/(\\d{1,9})(/archive)?");

  private final Mailbox mailbox = new Mailbox();
  private volatile String cookie = newCookie();
  private final LoopbackServer server = new LoopbackServer(LoopbackServer.answering(this::answer));

  public String url(String path) {
    return "http://demomail.localhost:" + server.port() + path;
  }

  public Mailbox mailbox() {
    return mailbox;
  }

  /** Opens the app in a new tab and signs in by hand. */
  @CanIgnoreReturnValue
  public OwnerTab openSignedIn(Owner owner) {
    OwnerTab tab = owner.open(url("/sign-in"));
    signIn(tab);
    return tab;
  }

  /** Types into the sign-in page, and waits for the inbox. */
  public static void signIn(OwnerTab tab) {
    tab.element("#address").sendKeys(Mailbox.ADDRESS);
    tab.element("#password").sendKeys(PASSWORD + "\n");
    tab.element("#messages li");
  }

  /** Ends every sign-in, as a server does after some hours. */
  public void expireSignIns() {
    cookie = newCookie();
  }

  @Override
  public void close() {
    server.close();
  }

  static String resource(String name) {
    return Io.get(() -> Resources.toString(Resources.getResource(Webmail.class, name), UTF_8));
  }

  private static String newCookie() {
    return "session=" + UUID.randomUUID();
  }

  private Answer answer(Visit visit) {
    boolean signedIn = visit.header("Cookie").contains(cookie);
    if (visit.path().startsWith("/api/")) {
      return signedIn ? api(visit) : refusal(401, "Sign in first.");
    }
    return switch (visit.method() + " " + visit.path()) {
      case "GET /" -> signedIn ? page("mail.html") : Answer.redirect("/sign-in");
      case "GET /sign-in" -> page("sign-in.html");
      case "POST /sign-in" -> checkPassword(visit);
      case "POST /sign-out" ->
          Answer.redirect("/sign-in").header("Set-Cookie", "session=; Max-Age=0");
      case "GET /mail.js" -> Answer.text("text/javascript; charset=utf-8", resource("mail.js"));
      case "GET /mail.css" -> Answer.text("text/css; charset=utf-8", resource("mail.css"));
      case "GET /logo.svg" -> Answer.text("image/svg+xml", resource("logo.svg"));
      default -> Answer.notFound();
    };
  }

  private Answer checkPassword(Visit visit) {
    boolean right =
        visit.parameter("address").equals(Mailbox.ADDRESS)
            && visit.parameter("password").equals(PASSWORD);
    return right
        ? Answer.redirect("/").header("Set-Cookie", cookie + "; HttpOnly; SameSite=Lax")
        : Answer.redirect("/sign-in#wrong");
  }

  private Answer api(Visit visit) {
    boolean post = visit.method().equals("POST");
    if (visit.path().equals("/api/messages")) {
      String folder = visit.parameter("folder").isEmpty() ? "inbox" : visit.parameter("folder");
      return post
          ? send(visit.json())
          : Answer.json(Map.of("messages", mailbox.search(folder, visit.parameter("q"))));
    }
    Matcher path = MESSAGE.matcher(visit.path());
    if (!path.matches() || post != (path.group(2) != null)) {
      return refusal(404, "There is no such endpoint.");
    }
    return mailbox
        .find(Integer.parseInt(path.group(1)))
        .map(mail -> mailbox.store(mail.changed(post ? "archive" : mail.folder(), false)))
        .map(Answer::json)
        .orElse(refusal(404, "There is no such message."));
  }

  private Answer send(JsonNode draft) {
    String to = draft.path("to").asText();
    if (!to.matches("[^@\\s]+@[^@\\s]+")) {
      return refusal(422, "The recipient is not an email address.");
    }
    return Answer.json(
            mailbox.send(to, draft.path("subject").asText(), draft.path("body").asText()))
        .status(201);
  }

  private static Answer page(String name) {
    return Answer.bareHtml(resource(name)).header("Content-Security-Policy", "default-src 'self'");
  }

  private static Answer refusal(int status, String reason) {
    return Answer.json(Map.of("error", reason)).status(status);
  }
}
