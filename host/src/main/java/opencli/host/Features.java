package opencli.host;

import com.google.common.collect.Lists;
import java.util.List;
import opencli.host.action.ActionFeature;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Services;
import opencli.host.console.ConsoleFeature;
import opencli.host.dialog.DialogFeature;
import opencli.host.download.DownloadFeature;
import opencli.host.emulate.EmulateFeature;
import opencli.host.eval.EvalFeature;
import opencli.host.extract.ReadingFeature;
import opencli.host.handover.HandoverFeature;
import opencli.host.history.HistoryFeature;
import opencli.host.inspect.InspectFeature;
import opencli.host.intercept.InterceptFeature;
import opencli.host.navigation.NavigationFeature;
import opencli.host.network.NetworkFeature;
import opencli.host.notes.PointingFeature;
import opencli.host.picture.PictureFeature;
import opencli.host.policy.PolicyFeature;
import opencli.host.redaction.RedactionFeature;
import opencli.host.script.ScriptFeature;
import opencli.host.session.SessionFeature;
import opencli.host.session.TabCommands;
import opencli.host.snapshot.SnapshotFeature;
import opencli.host.storage.StorageFeature;
import opencli.host.wait.WaitFeature;
import opencli.host.workflow.FlowFeature;

/** Lists what the product does. */
final class Features {
  private Features() {}

  /** In the order of the help. A later feature's gates wrap an earlier one's. */
  static List<Feature> all(Services services) {
    PolicyFeature policy = new PolicyFeature(services);
    return List.of(
        new SessionFeature(services, policy),
        new TabCommands(services),
        new NavigationFeature(services, policy),
        new SnapshotFeature(),
        new InspectFeature(),
        new PictureFeature(services),
        new ActionFeature(services),
        new DialogFeature(services),
        new WaitFeature(),
        new EvalFeature(services),
        new ReadingFeature(services),
        new NetworkFeature(services),
        new ConsoleFeature(),
        new DownloadFeature(services),
        new StorageFeature(services),
        new InterceptFeature(),
        new EmulateFeature(),
        new ScriptFeature(services),
        new FlowFeature(services),
        new PointingFeature(services),
        new HandoverFeature(services),
        policy,
        new HistoryFeature(services),
        new RedactionFeature());
  }

  /** Outermost first. */
  static List<Gate> gates(List<Feature> features) {
    return Lists.reverse(features).stream().flatMap(feature -> feature.gates().stream()).toList();
  }
}
