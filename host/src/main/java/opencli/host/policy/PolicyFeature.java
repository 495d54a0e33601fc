package opencli.host.policy;

import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Services;
import opencli.host.session.LeaseTerms;
import opencli.host.tab.TabInfo;

public final class PolicyFeature implements Feature, LeaseTerms {
  public PolicyFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }

  @Override
  public List<Param<?>> params() {
    return List.of();
  }

  @Override
  public boolean mayList(TabInfo tab) {
    return true;
  }

  @Override
  public void checkBind(Call call, TabInfo tab) {}

  @Override
  public void leased(Call call) {}
}
