package opencli.cli.skills;

import static opencli.host.command.Command.Access.MANAGE;
import static opencli.host.command.Command.Access.READ;
import static opencli.host.command.Command.Scope.ANYWHERE;
import static opencli.host.command.Command.Scope.CLIENT;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.json.Json;

/** Serves the guides in a folder, so that an agent reads the ones that match this version. */
public record SkillCommands(Path root) {
  private static final Param<String> NAME =
      Param.positional("name", "A guide, as `skills list` names it.");
  private static final Param<String> FILE =
      Param.positional("file", "One of its references.").orElse(Skill.GUIDE);
  private static final Param<String> NAMES =
      Param.positional("names", "The guides to install. All of them if none is named.")
          .optional()
          .repeated();
  private static final Param<String> DIR =
      Param.option(
          "dir",
          "An agent's folder of skills. By default ~/.agents/skills, and ~/.claude/skills if ~/.claude exists.");
  private static final Param<Boolean> FORCE =
      Param.flag("force", "Replace files that were edited, or that something else installed.");

  private record Row(String name, String description, List<String> files) {}

  public List<Command> all() {
    return List.of(
        Command.named("skills list", ANYWHERE, READ)
            .summary("List the guides for agents.")
            .runs(call -> list()),
        Command.named("skills read", ANYWHERE, READ)
            .summary("Print a guide, or one of its references.")
            .example("skills read opencli-browser")
            .params(NAME, FILE)
            .runs(this::read),
        Command.named("skills install", CLIENT, MANAGE)
            .summary("Copy the guides to where agents look for skills.")
            .example("skills install --dir .claude/skills")
            .params(NAMES, DIR, FORCE)
            .runs(this::install));
  }

  private Reply list() {
    List<Row> rows =
        Skill.in(root).stream()
            .map(skill -> new Row(skill.name(), skill.description(), skill.files()))
            .toList();
    return Reply.text(
        rows.stream()
            .map(row -> row.name() + ": " + row.description())
            .collect(Collectors.joining("\n")),
        Fields.of("skills", rows));
  }

  private Reply read(Call call) {
    String[] nameAndFile = call.get(NAME).split("/", 2);
    Skill skill = find(nameAndFile[0]);
    String asked =
        (nameAndFile.length == 2 ? nameAndFile[1] : call.get(FILE)).replaceFirst("^\\./", "");
    String file =
        Stream.of(asked, "references/" + asked, "references/" + asked + ".md")
            .filter(skill.files()::contains)
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                            SkillError.SKILL_NOT_FOUND,
                            skill.name() + " has no file " + Json.write(asked) + ".")
                        .with("files", skill.files()));
    String text = skill.text(file);
    return Reply.text(text, Fields.of("name", skill.name()).and("file", file).and("content", text));
  }

  private Reply install(Call call) {
    List<Skill> skills =
        call.has(NAMES) ? call.all(NAMES).stream().map(this::find).toList() : Skill.in(root);
    List<SkillCopy> copies =
        targets(call)
            .flatMap(
                target ->
                    skills.stream()
                        .map(skill -> new SkillCopy(skill, target.resolve(skill.name()))))
            .toList();
    List<String> foreign =
        copies.stream().flatMap(copy -> copy.foreignFiles().stream()).map(Path::toString).toList();
    if (!foreign.isEmpty() && !call.has(FORCE)) {
      throw new Failure(
              SkillError.SKILL_MODIFIED,
              "Nothing was installed, since these files were edited or are not ours. Move them, or add --force.")
          .with("files", foreign);
    }
    copies.forEach(SkillCopy::install);
    List<String> folders = copies.stream().map(copy -> copy.folder().toString()).toList();
    return Reply.text(
        folders.stream().map(folder -> "Installed " + folder).collect(Collectors.joining("\n")),
        Fields.of("installed", folders));
  }

  private static Stream<Path> targets(Call call) {
    Function<String, Path> resolve = path -> Path.of(call.caller().files().absolute(path));
    if (call.has(DIR)) {
      return Stream.of(resolve.apply(call.get(DIR)));
    }
    return Stream.concat(
        Stream.of(resolve.apply("~/.agents/skills")),
        Stream.of(resolve.apply("~/.claude"))
            .filter(Files::isDirectory)
            .map(claude -> claude.resolve("skills")));
  }

  private Skill find(String name) {
    return Skill.in(root).stream()
        .filter(skill -> skill.name().equals(name) || skill.name().equals("opencli-" + name))
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                        SkillError.SKILL_NOT_FOUND, "There is no guide " + Json.write(name) + ".")
                    .hint(Hint.opencli("skills", "list")));
  }
}
