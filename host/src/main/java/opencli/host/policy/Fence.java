package opencli.host.policy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A session's site rules in the form that Chrome's request filter takes. The filter sees each hop
 * of a redirect and the address as Chrome reads it, and holds while there is no host.
 *
 * @param sections of those that cover a request, the one with the highest priority decides
 */
record Fence(List<Section> sections) {
  static final Fence NONE = new Fence(List.of());

  /**
   * @param hosts with their subdomains; none for every host
   * @param port 0 for any
   */
  record Section(int priority, boolean open, int port, List<String> hosts) {}

  static Fence of(Rules rules, boolean writing) {
    List<Site> named = rules.named().distinct().toList();
    List<Section> sections = new ArrayList<>();
    if (rules.against(Rules.ANY_OTHER, writing).isPresent()) {
      sections.add(new Section(1, false, 0, List.of()));
    }
    Map<Section, List<String>> hosts = new LinkedHashMap<>();
    named.stream()
        .flatMap(site -> withInheritedPorts(site, named))
        .distinct()
        .forEach(
            site -> {
              Section kind =
                  new Section(
                      site.narrowness(),
                      rules.against(site, writing).isEmpty(),
                      site.port(),
                      List.of());
              hosts.computeIfAbsent(kind, unused -> new ArrayList<>()).add(site.host());
            });
    hosts.forEach(
        (kind, names) ->
            sections.add(new Section(kind.priority(), kind.open(), kind.port(), names)));
    return sections.stream().allMatch(Section::open) ? NONE : new Fence(sections);
  }

  /** A rule for {@code example.com:8080} also bears on that port of {@code www.example.com}. */
  private static Stream<Site> withInheritedPorts(Site site, List<Site> named) {
    return Stream.concat(
        Stream.of(site),
        named.stream()
            .filter(other -> other.port() != 0 && other.covers(new Site(site.host(), other.port())))
            .map(other -> new Site(site.host(), other.port())));
  }
}
