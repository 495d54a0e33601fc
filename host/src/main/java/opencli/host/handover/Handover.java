package opencli.host.handover;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request to the owner. The extension stores these, so that they outlive a host.
 *
 * @param tabsBefore the session's tabs when it began; any other is a pop-up of the sign-in
 * @param outcome null while the owner has the tab
 */
record Handover(
    String id,
    String session,
    int tabId,
    List<Integer> tabsBefore,
    Task task,
    String message,
    Until until,
    @Nullable Outcome outcome) {}
