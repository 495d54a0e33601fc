package opencli.host.picture;

import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.progress.Subscription;
import opencli.host.snapshot.Mark;
import opencli.host.snapshot.Scoping;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;

/** {@code screenshot}. */
final class ScreenshotCommand {
  private static final Pattern IMAGE_FILE = Pattern.compile("(?is).+\\.(png|jpe?g|webp)");
  private static final int MAX_VIEWPORT_SIDE = 8192;
  private static final int MAX_LISTED = 300;

  private static final Param<String> PATH =
      Param.positional(
              "path", "A .png, .jpg or .webp file. Without one, a PNG is printed in base64.")
          .optional();
  private static final Param<String> SELECTOR =
      Param.option("selector", "Only this element: a CSS selector or a ref.");
  private static final Param<Boolean> FULL_PAGE =
      Param.flag("full-page", "The whole page, not only the viewport.");
  private static final Param<Boolean> ANNOTATE =
      Param.flag("annotate", "Draw each control's ref on the picture.");
  private static final Param<Integer> WIDTH =
      Param.option("width", Param.Type.COUNT, "The viewport's width for this picture.");
  private static final Param<Integer> HEIGHT =
      Param.option(
          "height",
          Param.Type.COUNT,
          "The viewport's height for this picture; --full-page ignores it.");

  private record Subject(Optional<String> path, Optional<Target> element) {}

  private ScreenshotCommand() {}

  static Command declare(ChromeTabs tabs) {
    return Command.named("screenshot", Scope.PAGE, Access.READ)
        .summary("Take a picture of the viewport, an element or the whole page.")
        .example("screenshot inbox.png --annotate")
        .params(PATH)
        .params(TargetParams.ONE.optional())
        .params(SELECTOR, FULL_PAGE, ANNOTATE, WIDTH, HEIGHT)
        .timeout(Duration.ofSeconds(30))
        .runs(call -> run(call, tabs));
  }

  private static Reply run(Call call, ChromeTabs tabs) {
    Subject subject = subjectOf(call);
    String format =
        subject
            .path()
            .map(IMAGE_FILE::matcher)
            .filter(Matcher::matches)
            .map(file -> file.group(1).toLowerCase(Locale.ROOT).replace("jpg", "jpeg"))
            .orElse("png");
    if (call.has(ANNOTATE) && format.equals("webp")) {
      throw Failure.usage("--annotate draws on PNG and JPEG, not on WebP.");
    }
    Optional<Integer> width = side(call, WIDTH);
    Optional<Integer> height = side(call, HEIGHT).filter(given -> !call.has(FULL_PAGE));
    Tab tab = call.tab();
    BooleanSupplier isActive = () -> tabs.get(call.progress(), tab.id()).active();
    boolean movesPage =
        subject.element().isPresent()
            || call.has(FULL_PAGE)
            || width.isPresent()
            || height.isPresent();
    Camera.Picture picture;
    try (Subscription painting = movesPage ? tab.keepPainting() : () -> {};
        Camera camera = new Camera(call.progress(), tab, isActive, format, call.has(ANNOTATE))) {
      camera.resize(width, height);
      picture =
          subject
              .element()
              .map(camera::element)
              .orElseGet(call.has(FULL_PAGE) ? camera::fullPage : camera::viewport);
    }
    return reply(call, subject.path(), picture);
  }

  /** Other tools take the element before the file, so that order works too. */
  private static Subject subjectOf(Call call) {
    Optional<String> path = call.find(PATH);
    Optional<Target> element = Scoping.of(call, SELECTOR);
    if (element.isPresent() && call.has(FULL_PAGE)) {
      throw Failure.usage("A picture is of an element or of the --full-page, not of both.");
    }
    if (path.isEmpty() || IMAGE_FILE.matcher(path.get()).matches()) {
      return new Subject(path, element);
    }
    Optional<Target> misplaced =
        element.filter(
            target ->
                target.word() != null
                    && !call.has(SELECTOR)
                    && IMAGE_FILE.matcher(target.word()).matches());
    if (misplaced.isPresent()) {
      Target file = misplaced.get();
      return new Subject(
          Optional.ofNullable(file.word()),
          Optional.of(new Target(path.get(), null, file.nth(), file.frame(), true)));
    }
    if (path.get().matches("\\d+|#[^/]*")) {
      throw Failure.usage(
              Json.write(path.get())
                  + " would be the file's name. Name the element with --selector.")
          .hint(call.hint("screenshot", "element.png", SELECTOR.label(), path.get()));
    }
    return new Subject(path, element);
  }

  private static Optional<Integer> side(Call call, Param<Integer> param) {
    Optional<Integer> side = call.find(param);
    if (side.filter(pixels -> pixels < 1 || pixels > MAX_VIEWPORT_SIDE).isPresent()) {
      throw Failure.usage(param.label() + " must be from 1 to " + MAX_VIEWPORT_SIDE + ".");
    }
    return side;
  }

  private static Reply reply(Call call, Optional<String> path, Camera.Picture picture) {
    List<String> legend = picture.marks().stream().map(Mark::line).limit(MAX_LISTED).toList();
    String note = picture.notes().isEmpty() ? null : String.join(" ", picture.notes());
    Fields facts = Fields.of("refs", call.has(ANNOTATE) ? legend : null).and("incomplete", note);
    if (path.isEmpty()) {
      return Reply.text(picture.data(), Fields.of("base64", picture.data()).andAll(facts));
    }
    String saved =
        call.caller()
            .files()
            .write(call.progress(), path.get(), Base64.getDecoder().decode(picture.data()));
    int unlisted = picture.marks().size() - legend.size();
    Stream<String> notes =
        Stream.of(unlisted > 0 ? "…" + unlisted + " more are drawn" : null, note)
            .filter(Objects::nonNull);
    return Reply.text(
        Stream.of(Stream.of("Screenshot saved to: " + saved), legend.stream(), notes)
            .flatMap(lines -> lines)
            .collect(Collectors.joining("\n")),
        Fields.of("path", saved).andAll(facts));
  }
}
