package opencli.host.logs;

import com.google.common.base.Ascii;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Json;

/** The stretch of a log that {@code --since} and {@code --until} select, in epoch milliseconds. */
public record TimeWindow(long from, long to) {
  public static final Param<String> SINCE =
      Param.option("since", "Only what is newer than this: 500ms, 30s, 5m or 2h.");
  public static final Param<String> UNTIL =
      Param.option("until", "Only what is older than this, written as for --since.");

  private static final Pattern AGE = Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d+)?) ?(ms|s|m|h|)");

  public static TimeWindow of(Call call) {
    return of(call, LogError.INVALID_SINCE, LogError.INVALID_UNTIL);
  }

  public static TimeWindow of(Call call, ErrorCode badSince, ErrorCode badUntil) {
    return new TimeWindow(
        call.find(SINCE).map(age -> ago(SINCE, age, badSince)).orElse(Long.MIN_VALUE),
        call.find(UNTIL).map(age -> ago(UNTIL, age, badUntil)).orElse(Long.MAX_VALUE));
  }

  public static String iso(long epochMillis) {
    return Instant.ofEpochMilli(epochMillis).toString();
  }

  public boolean contains(long epochMillis) {
    return from <= epochMillis && epochMillis <= to;
  }

  private static long ago(Param<String> param, String age, ErrorCode refusal) {
    Matcher match = AGE.matcher(age.strip());
    if (!match.matches()) {
      throw new Failure(
          refusal,
          param.label()
              + " must be an age such as 500ms, 30s, 5m or 2h, not "
              + Json.write(age)
              + ".");
    }
    long unit =
        switch (Ascii.toLowerCase(match.group(2))) {
          case "s" -> 1000;
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          default -> 1;
        };
    return System.currentTimeMillis() - Math.round(Double.parseDouble(match.group(1)) * unit);
  }
}
