package opencli.host.emulate;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.stream.Stream;

/** Screens in CSS pixels, upright. */
enum Device {
  IPHONE_SE(375, 667, 2),
  IPHONE_14(390, 844, 3),
  IPHONE_15(393, 852, 3),
  IPHONE_15_PRO_MAX(430, 932, 3),
  PIXEL_7(412, 915, 2.625),
  GALAXY_S23(360, 780, 3),
  IPAD(810, 1080, 2),
  IPAD_PRO(1024, 1366, 2),
  LAPTOP(1366, 768, 1),
  DESKTOP(1920, 1080, 1);

  private static final String SAFARI =
      "Mozilla/5.0 (%s 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1";
  private static final String ANDROID =
      "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36";

  final int width;
  final int height;
  final double scale;

  Device(int width, int height, double scale) {
    this.width = width;
    this.height = height;
    this.scale = scale;
  }

  /** In any case and with any separators, as in {@code iPhone 14}. */
  static Optional<Device> named(String name) {
    String wanted = name.replaceAll("[\\s_-]", "");
    return Stream.of(values())
        .filter(device -> device.name().replace("_", "").equalsIgnoreCase(wanted))
        .findFirst();
  }

  @JsonValue
  String word() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }

  /** Empty for a computer, which keeps the browser's own. */
  String userAgent() {
    return switch (this) {
      case IPHONE_SE, IPHONE_14, IPHONE_15, IPHONE_15_PRO_MAX ->
          SAFARI.formatted("iPhone; CPU iPhone OS");
      case IPAD, IPAD_PRO -> SAFARI.formatted("iPad; CPU OS");
      case PIXEL_7, GALAXY_S23 -> ANDROID;
      case LAPTOP, DESKTOP -> "";
    };
  }
}
