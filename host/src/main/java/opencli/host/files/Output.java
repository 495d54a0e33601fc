package opencli.host.files;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.home.Home;

/** Saves a command's file where the caller said, or else under a new name in the state folder. */
public record Output(Home home) {
  public static final Param<String> OUT = Param.option("out", "Save to this file.");
  public static final Param<String> PATH =
      Param.positional("path", "The file to write; by default a new one in the state folder.")
          .optional()
          .unless(List.of(OUT));

  /** Returns the file's absolute path. */
  public String save(Call call, String extension, byte[] content) {
    Optional<String> named = call.find(PATH).or(() -> call.find(OUT));
    if (named.isPresent()) {
      return call.caller().files().write(call.progress(), named.get(), content);
    }
    if (call.caller().files().local(".").isEmpty()) {
      throw Failure.usage("The browser is on another machine, so name the file to write.");
    }
    String name = Instant.now().toString().replace(':', '-') + "." + extension;
    Path file = home.resolve("files").resolve(name);
    Home.writePrivate(file, content);
    return file.toString();
  }
}
