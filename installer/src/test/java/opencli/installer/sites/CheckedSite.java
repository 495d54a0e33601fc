package opencli.installer.sites;

import java.util.Map;
import java.util.function.Consumer;
import opencli.installer.e2e.stage.Owner;

/** An application, and for each of its workflows a run that is judged by the server's data. */
interface CheckedSite {
  String sitemap();

  void signIn(Owner owner);

  Map<String, Consumer<Round>> checks();
}
