package opencli.host.command;

import opencli.host.home.Home;
import opencli.host.lease.Sessions;
import opencli.host.port.ExtensionPort;
import opencli.host.tab.ChromeTabs;

/** What features are built from. */
public record Services(ExtensionPort port, ChromeTabs chromeTabs, Sessions sessions, Home home) {}
