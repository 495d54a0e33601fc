package opencli.installer.e2e.stage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import opencli.installer.machine.Machine;

/** The programs and npm packages that tests use. */
public final class Programs {
  /** Holds the test packages' {@code node_modules}. A script in it can import them. */
  public static final Path JS = Path.of("src/test/js").toAbsolutePath();

  private Programs() {}

  public static Path find(String name) {
    return Machine.current(System.getenv())
        .which(name)
        .orElseThrow(() -> new AssertionError(name + " is not on the PATH; ./dev installs it."));
  }

  public static boolean isRoot() {
    return Machine.current(System.getenv()).isRoot();
  }

  /** Runs a program in {@link #JS}, such as {@code node}. */
  public static Terminal inJsFolder(String... words) {
    return new Terminal(List.of(words), Map.of(), JS, "");
  }

  /** Bundles a module that imports test packages into one script. It may use JSX. */
  public static String bundle(String source) {
    String script =
        """
        const { outputFiles } = require("esbuild").buildSync({
          stdin: { contents: require("fs").readFileSync(0, "utf8"), loader: "jsx", resolveDir: "." },
          bundle: true, minify: true, write: false, jsx: "automatic", loader: { ".css": "text" },
        });
        process.stdout.write(outputFiles[0].text);
        """;
    return inJsFolder("node", "--input-type=commonjs", "-e", script).withStdin(source).ok();
  }
}
