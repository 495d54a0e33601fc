package opencli.host.collect;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.command.Param;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --field name=css[@attr]}.
 *
 * @param css empty for the item itself
 */
record Field(String name, String css, @Nullable String attribute) {
  private static final Pattern FORM =
      Pattern.compile("([^=]+)=(.*?)(?:(?<!\\\\)@([\\w:.-]+))?", Pattern.DOTALL);

  static final Param.Type<Field> TYPE =
      new Param.Type<>("string", "name=css or name=css@attribute", List.of(), Field::parse);

  private static Optional<Field> parse(String word) {
    Matcher form = FORM.matcher(word.strip());
    return form.matches()
        ? Optional.of(new Field(form.group(1).strip(), form.group(2).strip(), form.group(3)))
        : Optional.empty();
  }
}
