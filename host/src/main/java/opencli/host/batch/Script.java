package opencli.host.batch;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Json;

/** Reads steps from lines or from a JSON array. */
public final class Script {
  public static final int MAX_STEPS = 10_000;
  static final int MAX_BYTES = 8 << 20;
  static final int MAX_WORDS = 1_000;

  private Script() {}

  /** Reads lines that start at {@code firstLine} of their file. */
  public static List<Step> lines(String text, int firstLine) {
    List<Step> steps = new ArrayList<>();
    Lexer lexer = new Lexer(text.replace("\r\n", "\n").replace('\r', '\n'), firstLine);
    for (Optional<Step> step = lexer.next(); step.isPresent(); step = lexer.next()) {
      add(steps, step.get());
    }
    return steps;
  }

  /** Reads a batch in either form. In an array, a step's "line" is its place, counted from 1. */
  static List<Step> read(byte[] content) {
    if (content.length > MAX_BYTES) {
      throw new Failure(CommonError.TOO_LARGE, "A batch may be at most 8 MiB.");
    }
    String text = Utf8.decode(content, "The batch");
    return text.stripLeading().startsWith("[") ? array(text) : lines(text, 1);
  }

  public static Failure invalid(int line, String problem) {
    return Failure.usage(problem).with("line", line);
  }

  static void checkWords(int count, int line) {
    if (count > MAX_WORDS) {
      throw new Failure(CommonError.TOO_LARGE, "A step may have at most 1,000 words.")
          .with("line", line);
    }
  }

  private static List<Step> array(String text) {
    List<Step> steps = new ArrayList<>();
    try (JsonParser json = Json.MAPPER.createParser(text)) {
      json.nextToken();
      for (int place = 1; json.nextToken() != JsonToken.END_ARRAY; place++) {
        if (json.hasToken(JsonToken.VALUE_STRING)) {
          for (Step step : lines(json.getText(), place)) {
            add(steps, new Step(place, step.name(), step.alternatives()));
          }
        } else {
          add(steps, new Step(place, null, List.of(words(json, place))));
        }
      }
      if (json.nextToken() != null) {
        throw Failure.usage("The batch goes on after the end of its JSON array.");
      }
      return steps;
    } catch (JsonProcessingException e) {
      // The parser's own message quotes the input, which may hold a password.
      throw invalid(
          e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
          "The batch starts with [ but is not valid JSON.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> words(JsonParser json, int place) throws IOException {
    List<String> words = new ArrayList<>();
    if (json.hasToken(JsonToken.START_ARRAY)) {
      while (json.nextToken().isScalarValue() && !json.hasToken(JsonToken.VALUE_NULL)) {
        words.add(json.getText());
        checkWords(words.size(), place);
      }
    }
    if (words.isEmpty() || !json.hasToken(JsonToken.END_ARRAY)) {
      throw invalid(place, "An item of the array must be a line, or an array of words.");
    }
    return words;
  }

  private static void add(List<Step> steps, Step step) {
    if (steps.size() == MAX_STEPS) {
      throw new Failure(CommonError.TOO_LARGE, "A script may have at most 10,000 steps.");
    }
    steps.add(step);
  }
}
