package opencli.host.home;

import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/** The identity of this build. */
public final class Product {
  public static final String VERSION =
      Objects.requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "0.0.0");

  /** Follows from the {@code key} in the extension's manifest. */
  public static final String EXTENSION_ID = "pbebiofhhhihhbblkkpgffhnjpnadceo";

  public static final String NATIVE_HOST_NAME = "opencli.host";

  private Product() {}

  /** The folder that holds {@code bin}, {@code lib}, {@code extension} and the rest. */
  public static Path distribution() {
    String jar = Product.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(jar)).resolve("../..").normalize();
  }
}
