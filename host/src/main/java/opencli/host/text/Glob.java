package opencli.host.text;

import com.google.common.base.Splitter;
import java.util.List;

/** A pattern for a whole string, in which only {@code *} is special: any run of characters. */
public record Glob(String pattern) {
  public boolean matches(String text) {
    List<String> parts = Splitter.on('*').splitToList(pattern);
    if (parts.size() == 1) {
      return text.equals(pattern);
    }
    String first = parts.get(0);
    String last = parts.get(parts.size() - 1);
    int position = first.length();
    for (String middle : parts.subList(1, parts.size() - 1)) {
      int found = text.indexOf(middle, position);
      if (found < 0) {
        return false;
      }
      position = found + middle.length();
    }
    return text.startsWith(first)
        && text.endsWith(last)
        && position <= text.length() - last.length();
  }
}
