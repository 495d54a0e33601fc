package opencli.installer.e2e.handover;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import opencli.installer.e2e.stage.EndToEnd;
import org.junit.jupiter.api.Test;

/** The pages are in several languages, since only their structure may count. */
class AuthReportIT extends EndToEnd {
  private static final String PASSWORD = "<input type=password>";
  private static final String LOGIN =
      "<form><input name=u>" + PASSWORD + "<button>Weiter</button></form>";
  private static final String LINKS = "<a href=/x>記事</a> ".repeat(60);

  @Test
  void signInPages() {
    site.page("/framed", LOGIN);
    expect(
        "sign_in",
        LOGIN,
        "<nav>" + LINKS + "</nav>" + LOGIN + "<footer>" + LINKS + "</footer>",
        "<form><input type=email autocomplete='username webauthn'><button>次へ</button></form>",
        "<form><input name=a><input type=password hidden><button>Далее</button></form>",
        "<p>kit@example.org</p>" + PASSWORD,
        LOGIN + "<form><input type=email>" + PASSWORD + PASSWORD + "</form>",
        "<div id=h></div><script>h.attachShadow({mode: 'closed'}).innerHTML = '"
            + LOGIN
            + "'</script>",
        "<a href=/logout>Salir</a>"
            + LINKS
            + "<dialog id=d>"
            + LOGIN
            + "</dialog><script>d.showModal()</script>",
        "<iframe width=500 height=400 src='http://provider.localhost:{PORT}/framed'></iframe>",
        "<a href='/authorize?client_id=1&redirect_uri=2'>Continuer</a>");
  }

  @Test
  void oneTimeCodes() {
    expect(
        "one_time_code",
        "<input autocomplete=one-time-code>",
        "<input maxlength=1>".repeat(6),
        "<input inputmode=numeric maxlength=6><button>确认</button>");
  }

  @Test
  void captchas() {
    expect(
        "captcha",
        "<div class=cf-turnstile style='width:300px;height:65px'></div>",
        "<iframe src='/recaptcha/api2/anchor?size=normal'></iframe>",
        "<form><img src=/captcha.png width=120 height=40><input name=a></form>");
  }

  @Test
  void pagesThatOnlyResembleThem() {
    expect(
        "",
        "<h1>Sign in</h1><p>How to log in with your password</p>",
        "<form>" + PASSWORD.repeat(3) + "</form>",
        "<form>" + PASSWORD.repeat(2) + "</form>",
        "<form><input type=password autocomplete=new-password></form>",
        "<a href=/account/sign_out>Abmelden</a><form>"
            + PASSWORD
            + "<button>Konto löschen</button></form>",
        "<form><input name=host value=smtp><input name=port value=25><input name=user>"
            + PASSWORD
            + "</form>",
        "<input type=password name=api_key value=abc>",
        "<form><input autocomplete=cc-number><input type=password autocomplete=cc-csc></form>",
        "<h1>Inbox</h1><div hidden>" + LOGIN + "</div>",
        "<header>" + LOGIN + "</header><h1>Forum</h1>",
        LINKS + LOGIN,
        "<input autocomplete=username value=kit>",
        "<input type=email><button>Subscribe</button>",
        "<input inputmode=numeric maxlength=6 autocomplete=postal-code>",
        "<iframe src='/recaptcha/api2/anchor?size=invisible'></iframe>",
        "<div class=g-recaptcha style='height:78px'><textarea hidden name=g-recaptcha-response>solved</textarea></div>");
  }

  @Test
  void bindAndStateReportItToo() {
    owner.open(site.page("/", LOGIN));
    String hint = agent.json("bind").at("/auth/hint").asText();

    assertThat(hint).startsWith("opencli browser " + agent.session() + " handover ");
    assertThat(agent.ok("state")).contains(hint);
    assertThat(agent.json("state", "--json").at("/auth/kind").asText()).isEqualTo("sign_in");
  }

  private void expect(String kind, String... pages) {
    Map<String, String> wrong = new LinkedHashMap<>();
    for (int i = 0; i < pages.length; i++) {
      String reported = agent.json("open", site.page("/" + i, pages[i])).at("/auth/kind").asText();
      if (!reported.equals(kind)) {
        wrong.put(pages[i].replace(LINKS, "…"), reported);
      }
    }
    assertThat(wrong).isEmpty();
  }
}
