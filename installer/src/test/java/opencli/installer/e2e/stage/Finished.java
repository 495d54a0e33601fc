package opencli.installer.e2e.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import opencli.host.json.Json;

/** How a process ended. */
public record Finished(String command, int status, String out, String err) {
  /** Asserts success, and returns the output without its last newline. */
  @CanIgnoreReturnValue
  public String ok() {
    assertThat(status).as("%s", this).isZero();
    return out.endsWith("\n") ? out.substring(0, out.length() - 1) : out;
  }

  @CanIgnoreReturnValue
  public JsonNode json() {
    ok();
    return tree();
  }

  /** Asserts this error code, and returns the object under {@code error}. */
  @CanIgnoreReturnValue
  public JsonNode fails(String code) {
    assertThat(status).as("%s", this).isIn(1, 2);
    JsonNode error = tree().path("error");
    assertThat(error.path("code").asText()).as("%s", this).isEqualTo(code);
    return error;
  }

  /** The output as JSON, whatever the exit status. */
  public JsonNode tree() {
    try {
      return Json.MAPPER.readTree(out);
    } catch (IOException e) {
      throw new AssertionError("Not JSON: " + this, e);
    }
  }

  @Override
  public String toString() {
    return Ascii.truncate(command, 300, "...")
        + " exited with "
        + status
        + ":\n"
        + Ascii.truncate(out + err, 4000, "...");
  }
}
