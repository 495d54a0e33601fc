package opencli.host.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * What a host and its callers know each other by, for the life of one process.
 *
 * @param token lets its holder run commands
 * @param greeting only makes the host send the proof, so it is safe to show to a stranger
 * @param proof tells a caller that the listener is the host, and not whoever took its port
 */
public record Secrets(String token, String greeting, String proof) {
  public static Secrets random() {
    byte[] token = new byte[32];
    new SecureRandom().nextBytes(token);
    return of(HexFormat.of().formatHex(token));
  }

  public static Secrets of(String token) {
    return new Secrets(token, derive(token, "greeting"), derive(token, "proof"));
  }

  /** Compares in a time that says nothing of where the two differ. */
  public static boolean same(String secret, String given) {
    return MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  private static String derive(String token, String purpose) {
    return Hashing.sha256().hashString(purpose + ":" + token, UTF_8).toString().substring(0, 32);
  }

  @Override
  public String toString() {
    return "Secrets";
  }
}
