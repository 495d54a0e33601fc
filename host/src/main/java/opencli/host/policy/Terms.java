package opencli.host.policy;

import java.util.List;
import java.util.stream.Stream;
import opencli.host.command.Args;
import opencli.host.command.Param;

/**
 * The limits that a session has put on itself.
 *
 * @param allow the sites of each command that gave {@code --allow}; a page must be in every list
 */
record Terms(boolean safe, boolean readOnly, List<List<Site>> allow) {
  static final Terms NONE = new Terms(false, false, List.of());

  static final Param<Boolean> SAFE =
      Param.flag("safe", "Until `unbind`: no code, cookies, storage or --reveal in this session.");
  static final Param<Boolean> READ_ONLY =
      Param.flag("read-only", "Until `unbind`: this session can look and navigate, but not act.");
  static final Param<Site> ALLOW =
      Param.option(
              "allow",
              Site.TYPE,
              "Until `unbind`: keep this session to these sites and their subdomains.")
          .repeated();
  static final List<Param<?>> PARAMS = List.of(SAFE, READ_ONLY, ALLOW);

  Terms tightenedBy(Args args) {
    List<Site> sites = args.all(ALLOW);
    return new Terms(
        safe || args.has(SAFE),
        readOnly || args.has(READ_ONLY),
        sites.isEmpty()
            ? allow
            : Stream.concat(allow.stream(), Stream.of(sites)).distinct().toList());
  }

  boolean allows(Site site) {
    return allow.stream().allMatch(sites -> sites.stream().anyMatch(each -> each.covers(site)));
  }
}
