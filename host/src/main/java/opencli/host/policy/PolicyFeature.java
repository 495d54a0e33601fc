package opencli.host.policy;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.json.Fields;
import opencli.host.policy.Denial.Rule;
import opencli.host.progress.Progress;
import opencli.host.session.LeaseTerms;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** The owner's policy: the gate, the terms of a lease, and the commands that show them. */
public final class PolicyFeature implements Feature, LeaseTerms {
  private static final Param<Site> SITE =
      Param.positional("site", Site.TYPE, "A host name, or a URL on it.");

  private final Authority authority;
  private final Control control;
  private final PolicyGate gate;

  public PolicyFeature(Services services) {
    authority = Authority.of(services);
    control = authority.control();
    gate = new PolicyGate(authority);
    new PopupBinding(services.port(), authority).listen();
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("policy", Scope.SESSION, Access.MANAGE)
            .summary("Show the limits on this session: the owner's and its own.")
            .runs(this::show),
        Command.named("policy ask", Scope.SESSION, Access.MANAGE)
            .summary(
                "Ask the owner for an ask-first site ahead of time, as a frame or pop-up of it needs.")
            .example("policy ask pay.example.com")
            .params(SITE)
            .runs(this::ask));
  }

  @Override
  public List<Gate> gates() {
    return List.of(gate);
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(tab -> new Permits(tab, authority));
  }

  @Override
  public void connected(Progress progress) {
    control.load(progress, session -> authority.sessions().find(session).isPresent());
  }

  @Override
  public List<Param<?>> params() {
    return Terms.PARAMS;
  }

  @Override
  public boolean mayList(TabInfo tab) {
    return control
            .rules(null)
            .againstBinding(tab.url())
            .filter(denial -> denial.rule() != Rule.SITE_ASK_FIRST)
            .isEmpty()
        || authority.sessions().held(tab.id()).isPresent();
  }

  /** An ask-first tab is listed by its origin alone. */
  @Override
  public boolean mayShow(TabInfo tab) {
    return authority.sessions().held(tab.id()).isPresent()
        || control.rules(null).againstVisiting(tab.url()).isEmpty();
  }

  @Override
  public void checkBind(Call call, TabInfo tab) {
    Rules rules = control.rules(call.sessionName());
    if (control.isPaused(tab.id())) {
      throw new Denial(Rule.PAUSED, "The browser's owner has paused the work in this tab.")
          .failure();
    }
    if (Site.ofUrl(tab.url()).isEmpty()) {
      rules.againstBinding(tab.url()).ifPresent(Denial::raise);
    }
    authority.approvals().visit(call, tab.url());
  }

  @Override
  public void leased(Call call) {
    if (control.rules(call.sessionName()).limitsSites()) {
      authority.watches().begin(call, call.tab());
      call.progress().await(Permits.of(call.tab()).fence().update());
    }
  }

  /** The owner's list of sites is private: it says where they have accounts. */
  private Reply show(Call call) {
    authority.sessions().live(call.sessionName());
    Rules rules = control.rules(call.sessionName());
    Policy policy = rules.policy();
    Site site = Site.ofUrl(authority.urlOf(call.progress(), call.tab())).orElse(null);
    return Reply.json(
        Fields.of("site", site)
            .flag("paused", rules.paused())
            .and("may_read", site == null || rules.againstVisiting(site).isEmpty())
            .and(
                "may_write",
                (site == null ? rules.againstWriting(Rules.ANY_OTHER) : rules.against(site, true))
                    .isEmpty())
            .and("safe", policy.safeMode() || rules.terms().safe())
            .and("ask_before_writes", policy.askBeforeWrites())
            .and("credential_export", policy.credentialExport())
            .and("unlisted_sites", policy.otherSites())
            .and("allow", unlessEmpty(rules.terms().allow()))
            .and("approved", unlessEmpty(rules.approved()))
            .and("upload_folders", unlessEmpty(policy.uploadFolders())));
  }

  private Reply ask(Call call) {
    authority.sessions().live(call.sessionName());
    control.rules(call.sessionName()).againstAnything().ifPresent(Denial::raise);
    authority.approvals().visit(call, call.get(SITE));
    call.progress().phase(Command.DEFAULT_TIMEOUT).await(Permits.of(call.tab()).fence().inForce());
    return Reply.json(Fields.of("allowed", call.get(SITE)));
  }

  private static @Nullable Object unlessEmpty(Collection<?> items) {
    return items.isEmpty() ? null : items;
  }
}
