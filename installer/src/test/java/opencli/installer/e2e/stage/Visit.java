package opencli.installer.e2e.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import opencli.host.json.Json;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.UrlEncoded;

/** A request that a test server received. */
public record Visit(
    String method, String host, String path, String query, HttpFields headers, ByteBuffer content) {
  static Visit of(Request request) throws IOException {
    return new Visit(
        request.getMethod(),
        Request.getServerName(request),
        request.getHttpURI().getDecodedPath(),
        Objects.toString(request.getHttpURI().getQuery(), ""),
        request.getHeaders().asImmutable(),
        Content.Source.asByteBuffer(request));
  }

  /** Empty if it was not sent. */
  public String header(String name) {
    return Objects.toString(headers.get(name), "");
  }

  public String body() {
    return UTF_8.decode(content.duplicate()).toString();
  }

  public JsonNode json() {
    return Io.get(() -> Json.MAPPER.readTree(body()));
  }

  /** A value from the query or a posted form; empty if there is none. */
  public String parameter(String name) {
    boolean form = header("Content-Type").startsWith("application/x-www-form-urlencoded");
    return Objects.toString(
        UrlEncoded.decodeQuery(form ? body() + "&" + query : query).getValue(name, 0), "");
  }
}
