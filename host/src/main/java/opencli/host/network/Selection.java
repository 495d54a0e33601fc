package opencli.host.network;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.logs.TimeWindow;
import opencli.host.text.Glob;

/** Which entries a listing, a stream or a HAR file takes. */
record Selection(
    boolean all, boolean failedOnly, TimeWindow window, Optional<Glob> url, List<String> fields) {
  static final Param<Boolean> ALL =
      Param.flag("all", "Include documents, scripts, images and telemetry.");
  static final Param<Boolean> FAILED =
      Param.flag("failed", "Only requests that failed or got a status from 400 up.");
  static final Param<String> FILTER =
      Param.option(
          "filter", "Only JSON responses that have all these field names, as in total,currency.");
  static final Param<String> MATCH =
      Param.option("match", "Only URLs that contain this; * is any text.");

  static Selection of(Call call, boolean all) {
    List<String> fields =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(call.find(FILTER).orElse(""))
            .distinct()
            .toList();
    if (call.has(FILTER) && fields.isEmpty()) {
      throw new Failure(
          NetworkError.INVALID_FILTER, "--filter needs field names, as in total,currency.");
    }
    return new Selection(
        all,
        call.get(FAILED),
        TimeWindow.of(call, NetworkError.INVALID_SINCE, NetworkError.INVALID_UNTIL),
        call.find(MATCH).map(text -> new Glob("*" + text + "*")),
        fields);
  }

  /** All but the field names, which need the body. */
  boolean admits(Exchange entry) {
    return window.contains(entry.request.startedAt())
        && (failedOnly
            ? entry.failed() && (all || !entry.isNoise())
            : all || url.isPresent() || entry.isData())
        && url.map(glob -> glob.matches(entry.request.url())).orElse(true);
  }

  boolean hasFields(Exchange entry) {
    return fields.isEmpty()
        || entry
            .body
            .json()
            .filter(json -> fields.stream().allMatch(name -> json.findValue(name) != null))
            .isPresent();
  }
}
