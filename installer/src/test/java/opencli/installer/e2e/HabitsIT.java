package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;

/** Help, completion, skills and what a person sees on a terminal. */
class HabitsIT extends EndToEnd {
  @Test
  void helpAndVersionComeAsTextAndAsData() {
    assertThat(opencli.ok("--version")).matches("\\d+\\.\\d+\\.\\d+");
    assertThat(opencli.ok("browser", "click", "--help"))
        .contains("Example:\n  opencli browser work click", "--role")
        .doesNotContain("\033");
    assertThat(
            opencli
                .json("browser", "--help", "-f", "json")
                .path("commands")
                .valueStream()
                .map(command -> command.path("name").asText()))
        .contains("bind", "tab new")
        .doesNotContain("install");
  }

  @Test
  void aMistypedCommandIsMendedWithOrWithoutABrowser() {
    Terminal browserless =
        Terminal.of(Terminal.DISTRIBUTION, opencli.folder())
            .withVariable("OPENCLI_BROWSER_CONNECT_TIMEOUT", "0");

    assertThat(opencli.fails("usage_error", "docter").path("hint").asText())
        .isEqualTo("opencli doctor");
    assertThat(browserless.fails("usage_error", "docter").path("hint").asText())
        .isEqualTo("opencli doctor");
  }

  @Test
  void theWindowVariableIsCheckedAndTheOptionWins() {
    Agent sideways = agent.withVariable("OPENCLI_WINDOW", "sideways");

    sideways.fails("usage_error", "open", site.page("/", "hi"));
    sideways.ok("--window", "background", "open", site.url("/"));
  }

  @Test
  void onlyATerminalGetsIndentationAndColour() {
    Terminal onPty =
        withOpencliOnPath()
            .withVariable("TERM", "xterm")
            .withVariable("NO_COLOR", "")
            .program("script", "-qec");

    assertThat(onPty.run("opencli daemon x", "/dev/null").out())
        .startsWith("\033[31m{\r\n  \"error\": {\r\n");
    assertThat(onPty.withVariable("NO_COLOR", "1").run("opencli daemon x", "/dev/null").out())
        .startsWith("{\r\n");
    assertThat(onPty.run("opencli daemon x | cat", "/dev/null").out()).startsWith("{\"error\":{");
  }

  @Test
  void eachShellCompletesCommandsAndSessions() {
    bind("hi");
    Terminal shell = withOpencliOnPath();
    String bash =
        "eval \"$(opencli completion bash)\"; COMP_WORDS=(opencli \"$@\"); COMP_CWORD=$#; _opencli; echo \"${COMPREPLY[@]}\"";
    String zsh =
        "compdef() { :; }; compadd() { shift; print -r -- $@; }; eval \"$(opencli completion zsh)\"; words=(opencli \"$@\"); CURRENT=$#words; _opencli";

    assertThat(shell.program("bash", "-c", bash, "bash").ok("browser", ""))
        .contains(agent.session());
    assertThat(shell.program("bash", "-c", bash, "bash").ok("browser", "s", "tab", ""))
        .contains("list", "new");
    assertThat(shell.program("zsh", "-fc", zsh, "zsh").ok("browser", "s", "tab", ""))
        .contains("list", "new");
    assertThat(
            shell
                .program("fish", "--no-config", "-c")
                .ok("opencli completion fish | source; complete -C 'opencli browser s tab '"))
        .contains("list", "new");
  }

  @Test
  void skillsAreServedAndInstalledWithoutLosingAnEdit() throws IOException {
    String name = opencli.json("skills", "list", "--json").at("/skills/0/name").asText();
    String guide = Files.readString(Terminal.DISTRIBUTION.resolve("skills/" + name + "/SKILL.md"));
    assertThat(opencli.run("skills", "read", name).out()).isEqualTo(guide);
    opencli.fails("skill_not_found", "skills", "read", name, "../../bin/opencli");

    Path copy = opencli.folder().resolve("skills/" + name + "/SKILL.md");
    opencli.ok("skills", "install", "--dir", "skills");
    opencli.ok("skills", "install", "--dir", "skills");
    assertThat(copy).hasContent(guide);
    Files.writeString(copy, "my notes");
    opencli.fails("skill_modified", "skills", "install", "--dir", "skills");
    assertThat(copy).hasContent("my notes");
    opencli.ok("skills", "install", "--dir", "skills", "--force");
    assertThat(copy).hasContent(guide);
  }

  private Terminal withOpencliOnPath() {
    return opencli.withVariable(
        "PATH", Terminal.DISTRIBUTION.resolve("bin") + ":" + System.getenv("PATH"));
  }
}
