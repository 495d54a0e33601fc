package opencli.installer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The directions in which code may depend on other code. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.matches(Pattern.compile(".*(/test-classes|-test)/.*")))
          .importPackages("opencli");

  @Test
  void theHostKnowsNothingOfTheCommandLine() {
    noClasses()
        .that()
        .resideInAPackage("opencli.host..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "opencli.cli..", "opencli.installer..")
        .check(PRODUCT);
  }

  @Test
  void theCommandLineKnowsNothingOfTheInstallerOrTheBrowser() {
    noClasses()
        .that()
        .resideInAPackage("opencli.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "opencli.installer..",
            "opencli.host.cdp..",
            "opencli.host.tab..",
            "opencli.host.page..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheServerListens() {
    noClasses()
        .that()
        .resideOutsideOfPackage("opencli.host.server..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse.jetty.server..", "org.eclipse.jetty.websocket..")
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("opencli.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  /** Page code runs inside sites, so it gets none of the extension's powers. */
  @Test
  void pageCodeUsesOnlyChromeDom() throws IOException {
    Pattern forbidden = Pattern.compile("\\bchrome\\??\\.(?!dom\\b)\\w+|from \"[./]+worker/");
    try (Stream<Path> tree = Files.walk(Path.of("../extension/src/page"))) {
      assertThat(tree.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(
                          Files.readString(file)
                              .replaceAll("(?s)/\\*.*?\\*/|(?m)^\\s*//[^\n]*", ""))
                      .as("%s", file)
                      .doesNotContainPattern(forbidden));
    }
  }
}
