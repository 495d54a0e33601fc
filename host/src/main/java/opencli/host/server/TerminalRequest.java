package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import opencli.host.failure.Failure;

/** A command line as the launcher or the Java client sent it. */
record TerminalRequest(List<String> words, Surroundings surroundings, String marks) {
  static TerminalRequest read(Frames frames) throws IOException {
    List<String> words = new ArrayList<>();
    Map<String, String> variables = new HashMap<>();
    String folder = "";
    for (int room = Limits.REQUEST_BYTES; ; ) {
      Frames.Frame frame = next(frames, room);
      room -= frame.payload().remaining() + 2;
      switch (frame.kind()) {
        case Frames.FOLDER -> folder = frame.text();
        case Frames.VARIABLE -> {
          String[] pair = frame.text().split("=", 2);
          variables.put(pair[0], pair.length == 2 ? pair[1] : "");
        }
        case Frames.WORD -> {
          words.add(word(frame, words.size() + 1));
          Limits.checkWords(words.size());
        }
        case Frames.RUN -> {
          String marks = frame.text();
          return new TerminalRequest(
              words, new Surroundings(folder, variables, marks.contains(Frames.REMOTE)), marks);
        }
        default ->
            throw new Failure(ServerError.BAD_REQUEST, "The request has a frame of no known kind.");
      }
    }
  }

  private static Frames.Frame next(Frames frames, int room) throws IOException {
    try {
      return frames.next(room);
    } catch (Frames.TooLong e) {
      throw Limits.exceeded("The command line", Limits.REQUEST_BYTES);
    }
  }

  /** Strict, since a repaired word would be typed into a page as if it were the caller's. */
  private static String word(Frames.Frame frame, int position) {
    try {
      return UTF_8.newDecoder().decode(frame.payload()).toString();
    } catch (CharacterCodingException e) {
      throw Failure.usage("Argument " + position + " is not UTF-8 text.");
    }
  }
}
