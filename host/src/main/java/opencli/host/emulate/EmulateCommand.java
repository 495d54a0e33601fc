package opencli.host.emulate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.CaseFormat;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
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

/** {@code emulate}. */
public final class EmulateCommand {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,3}) ?[xX,] ?([1-9]\\d{0,3})");
  private static final Pattern PLACE =
      Pattern.compile("(-?\\d{1,2}(?:\\.\\d+)?), ?(-?\\d{1,3}(?:\\.\\d+)?)");

  private static final Param<Device> DEVICE =
      option(
          "device",
          "one of "
              + Stream.of(Device.values()).map(Device::word).collect(Collectors.joining(", ")),
          Device::named,
          "A device's screen, touch and user agent, such as iphone-15, pixel-7 or ipad.");
  private static final Param<Conditions.Size> VIEWPORT =
      option(
          "viewport",
          "a size such as 1280x720",
          EmulateCommand::size,
          "The viewport, as WIDTHxHEIGHT.");
  private static final Param<String> USER_AGENT =
      option(
          "user-agent",
          "one line of ASCII",
          word -> Optional.of(word).filter(text -> text.matches("[ -~]+")),
          "The User-Agent.");
  private static final Param<String> COLOR_SCHEME =
      Param.option(
          "color-scheme", Param.Type.oneOf("light", "dark"), "The preferred colour scheme.");
  private static final Param<String> LOCALE =
      option(
          "locale",
          "a language tag such as de-DE",
          EmulateCommand::locale,
          "The language and formats, such as de-DE.");
  private static final Param<String> TIMEZONE =
      option(
          "timezone",
          "a time zone such as Asia/Tokyo",
          word -> ZoneId.getAvailableZoneIds().stream().filter(word::equalsIgnoreCase).findFirst(),
          "The time zone, such as Asia/Tokyo.");
  private static final Param<Conditions.Place> LOCATION =
      option(
          "location",
          "latitude,longitude such as 48.86,2.35",
          EmulateCommand::place,
          "The position, for a site that may ask for it: LATITUDE,LONGITUDE.");
  private static final Param<Boolean> OFFLINE =
      Param.flag("offline", "The same as --network offline.");
  private static final Param<String> NETWORK =
      Param.option(
          "network",
          Param.Type.oneOf(
              Stream.of(Conditions.Connection.values())
                  .map(each -> each.word)
                  .toArray(String[]::new)),
          "The connection.");
  private static final Param<Double> CPU =
      Param.option("cpu", Param.Type.NUMBER, "How many times slower the page runs, from 1 to 20.");
  private static final Param<Boolean> OFF = Param.flag("off", "End all emulation.");

  private static final List<Param<?>> CHANGES =
      List.of(
          DEVICE,
          VIEWPORT,
          USER_AGENT,
          COLOR_SCHEME,
          LOCALE,
          TIMEZONE,
          LOCATION,
          OFFLINE,
          NETWORK,
          CPU);

  private EmulateCommand() {}

  public static Command command() {
    return Command.named("emulate", Scope.PAGE, Access.NAVIGATE)
        .summary(
            "Show the tab another device, place or connection. Options add up until --off or the lease's end.")
        .example("emulate --device iphone-15 --color-scheme dark")
        .params(CHANGES)
        .params(OFF)
        .runs(EmulateCommand::emulate);
  }

  private static Reply emulate(Call call) {
    if ((call.has(OFF) && CHANGES.stream().anyMatch(call::has))
        || (call.has(OFFLINE) && call.has(NETWORK))) {
      throw Failure.usage("--off takes no other option, and --offline takes no --network.");
    }
    if (call.find(CPU).filter(rate -> rate < 1 || rate > 20).isPresent()) {
      throw Failure.usage("--cpu must be from 1 to 20.");
    }
    Overrides overrides = Overrides.of(call.tab());
    Conditions before = overrides.conditions();
    Conditions wanted = call.has(OFF) ? Conditions.REAL : merged(call, before);
    try (Subscription painting = call.tab().keepPainting()) {
      call.tab().await(call.progress(), overrides.change(wanted));
    } catch (Failure refused) {
      overrides.change(before);
      throw refused;
    }
    ObjectNode shown = Json.MAPPER.createObjectNode();
    Json.tree(wanted)
        .properties()
        .forEach(
            field ->
                shown.set(
                    CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, field.getKey()),
                    field.getValue()));
    return Reply.json(
        Fields.of("emulating", shown)
            .and(
                "note",
                call.has(LOCATION)
                    ? "The site gets the position only if the owner has let it ask for one."
                    : null));
  }

  private static Conditions merged(Call call, Conditions before) {
    Optional<String> network = call.has(OFFLINE) ? Optional.of("offline") : call.find(NETWORK);
    return new Conditions(
        call.find(DEVICE).orElse(before.device()),
        call.find(VIEWPORT).orElse(call.has(DEVICE) ? null : before.viewport()),
        call.find(USER_AGENT).orElse(call.has(DEVICE) ? null : before.userAgent()),
        call.find(COLOR_SCHEME).orElse(before.colorScheme()),
        call.find(LOCALE).orElse(before.locale()),
        call.find(TIMEZONE).orElse(before.timezone()),
        call.find(LOCATION).orElse(before.location()),
        network
            .map(word -> Conditions.Connection.valueOf(Ascii.toUpperCase(word).replace('-', '_')))
            .orElse(before.network()),
        call.find(CPU).orElse(before.cpu()));
  }

  private static Optional<Conditions.Size> size(String word) {
    return Optional.of(SIZE.matcher(word))
        .filter(Matcher::matches)
        .map(
            size ->
                new Conditions.Size(
                    Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2))));
  }

  private static Optional<Conditions.Place> place(String word) {
    return Optional.of(PLACE.matcher(word))
        .filter(Matcher::matches)
        .map(
            place ->
                new Conditions.Place(
                    Double.parseDouble(place.group(1)), Double.parseDouble(place.group(2))))
        .filter(place -> Math.abs(place.latitude()) <= 90 && Math.abs(place.longitude()) <= 180);
  }

  private static Optional<String> locale(String word) {
    return Optional.of(word.replace('_', '-'))
        .filter(tag -> tag.matches("[A-Za-z]{2,3}(-[A-Za-z\\d]{2,8}){0,4}"))
        .map(tag -> Locale.forLanguageTag(tag).toLanguageTag());
  }

  private static <T> Param<T> option(
      String name, String expected, Function<String, Optional<T>> parser, String description) {
    return Param.option(name, new Param.Type<>("string", expected, List.of(), parser), description);
  }
}
