package opencli.host.emulate;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import opencli.host.json.Fields;
import org.jspecify.annotations.Nullable;

/** What a tab is told about its surroundings. A null is left as it really is. */
record Conditions(
    @Nullable Device device,
    @Nullable Size viewport,
    @Nullable String userAgent,
    @Nullable String colorScheme,
    @Nullable String locale,
    @Nullable String timezone,
    @Nullable Place location,
    @Nullable Connection network,
    @Nullable Double cpu) {
  static final Conditions REAL =
      new Conditions(null, null, null, null, null, null, null, null, null);

  record Size(int width, int height) {}

  record Place(double latitude, double longitude) {}

  /** The figures of the presets in Chrome's DevTools. */
  enum Connection {
    OFFLINE("offline", 0, -1, -1),
    SLOW_3G("slow-3g", 2000, 50_000, 50_000),
    FAST_3G("fast-3g", 563, 180_000, 84_375),
    SLOW_4G("slow-4g", 563, 180_000, 84_375),
    FAST_4G("fast-4g", 165, 1_012_500, 168_750),
    ONLINE("online", 0, -1, -1);

    @JsonValue final String word;
    private final int latency;
    private final int down;
    private final int up;

    Connection(String word, int latency, int down, int up) {
      this.word = word;
      this.latency = latency;
      this.down = down;
      this.up = up;
    }
  }

  /**
   * One DevTools call.
   *
   * @param inFrames whether cross-site frames, which run in other processes, need it too
   */
  record Setting(String method, Map<String, Object> params, boolean inFrames) {}

  /** The calls that lead from other conditions to these. */
  List<Setting> changesFrom(Conditions before) {
    List<Setting> changes = new ArrayList<>(settings());
    changes.removeAll(before.settings());
    return changes;
  }

  Setting metrics() {
    Size size =
        viewport != null || device == null ? viewport : new Size(device.width, device.height);
    if (size == null) {
      return new Setting("Emulation.clearDeviceMetricsOverride", Map.of(), false);
    }
    Map<String, Object> params =
        Map.of(
            "width",
            size.width(),
            "height",
            size.height(),
            "deviceScaleFactor",
            device == null ? 0 : device.scale,
            "mobile",
            isMobile());
    return new Setting("Emulation.setDeviceMetricsOverride", params, false);
  }

  private List<Setting> settings() {
    Connection connection = Objects.requireNonNullElse(network, Connection.ONLINE);
    String agent = userAgent != null ? userAgent : device != null ? device.userAgent() : "";
    return List.of(
        metrics(),
        everywhere("Emulation.setTouchEmulationEnabled", Fields.of("enabled", isMobile())),
        everywhere(
            "Emulation.setUserAgentOverride",
            Fields.of("userAgent", agent).and("acceptLanguage", locale)),
        everywhere("Emulation.setLocaleOverride", Fields.of("locale", locale)),
        everywhere(
            "Emulation.setTimezoneOverride",
            Fields.of("timezoneId", Objects.requireNonNullElse(timezone, ""))),
        everywhere(
            "Emulation.setEmulatedMedia",
            Fields.of(
                "features",
                List.of(
                    Map.of(
                        "name",
                        "prefers-color-scheme",
                        "value",
                        Objects.requireNonNullElse(colorScheme, ""))))),
        location == null
            ? new Setting("Emulation.clearGeolocationOverride", Map.of(), false)
            : new Setting(
                "Emulation.setGeolocationOverride",
                Map.of(
                    "latitude",
                    location.latitude(),
                    "longitude",
                    location.longitude(),
                    "accuracy",
                    10),
                false),
        everywhere(
            "Network.emulateNetworkConditions",
            Fields.of("offline", connection == Connection.OFFLINE)
                .and("latency", connection.latency)
                .and("downloadThroughput", connection.down)
                .and("uploadThroughput", connection.up)),
        everywhere(
            "Emulation.setCPUThrottlingRate",
            Fields.of("rate", Objects.requireNonNullElse(cpu, 1.0))));
  }

  private boolean isMobile() {
    return device != null && !device.userAgent().isEmpty();
  }

  private static Setting everywhere(String method, Fields params) {
    return new Setting(method, params.asMap(), true);
  }
}
