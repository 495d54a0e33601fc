package opencli.host.server;

/** What a host says about itself at {@code GET /status}. */
public record HostStatus(
    String profile,
    String version,
    String extensionVersion,
    String browser,
    long pid,
    long browserPid,
    int port,
    long uptimeSeconds,
    long memoryMb,
    String distribution) {}
