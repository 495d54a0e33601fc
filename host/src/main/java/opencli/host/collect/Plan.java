package opencli.host.collect;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the caller asked {@code collect} for.
 *
 * @param next the control that replaces the items with the next page's
 * @param more the control that adds items
 * @param patience how long an idle page is given to show more
 */
record Plan(
    String css,
    List<Field> fields,
    @Nullable String frame,
    @Nullable String next,
    @Nullable String more,
    boolean scroll,
    int limit,
    Duration patience) {}
