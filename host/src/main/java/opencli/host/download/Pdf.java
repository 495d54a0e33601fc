package opencli.host.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.files.Output;
import opencli.host.json.Fields;

/** {@code pdf}. */
public final class Pdf {
  private static final CdpMethod<Printed> PRINT = new CdpMethod<>("Page.printToPDF", Printed.class);
  private static final CdpMethod<Piece> READ = new CdpMethod<>("IO.read", Piece.class);
  private static final int PIECE_BYTES = 4 << 20;

  private static final Param<Boolean> LANDSCAPE =
      Param.flag("landscape", "Turn the paper sideways.");
  private static final Param<String> PAPER =
      Param.option(
          "paper",
          Param.Type.oneOf("letter", "legal", "a4", "a3"),
          "The paper; by default the page's own, else letter.");
  private static final Param<String> PAGES =
      Param.option("pages", "Only these pages, as in 1-3,7.");

  private record Printed(String stream) {}

  private record Piece(String data, boolean base64Encoded, boolean eof) {}

  private Pdf() {}

  public static Command command(Output output) {
    return Command.named("pdf", Scope.PAGE, Access.READ)
        .summary("Print the page to a PDF file.")
        .example("pdf invoice.pdf --paper a4")
        .params(Output.PATH, Output.OUT, PAPER, LANDSCAPE, PAGES)
        .timeout(Duration.ofSeconds(60))
        .runs(
            call -> {
              byte[] pdf = print(call);
              return Reply.json(
                  Fields.of("path", output.save(call, "pdf", pdf)).and("bytes", pdf.length));
            });
  }

  private static byte[] print(Call call) {
    String pages = call.find(PAGES).orElse("");
    if (!pages.matches("[\\d, -]*")) {
      throw Failure.usage("--pages must be numbers and ranges, as in 1-3,7.");
    }
    List<Double> inches =
        switch (call.find(PAPER).orElse("letter")) {
          case "legal" -> List.of(8.5, 14.0);
          case "a4" -> List.of(8.27, 11.69);
          case "a3" -> List.of(11.69, 16.54);
          default -> List.of(8.5, 11.0);
        };
    Fields options =
        Fields.of("transferMode", "ReturnAsStream")
            .and("printBackground", true)
            .and("preferCSSPageSize", !call.has(PAPER) && !call.has(LANDSCAPE))
            .and("landscape", call.get(LANDSCAPE))
            .and("paperWidth", inches.get(0))
            .and("paperHeight", inches.get(1))
            .and("pageRanges", pages);
    call.progress().step("printing");
    return read(call, call.tab().call(call.progress(), PRINT, options).stream());
  }

  private static byte[] read(Call call, String handle) {
    ByteArrayOutputStream pdf = new ByteArrayOutputStream();
    try {
      Piece piece;
      do {
        piece =
            call.tab().call(call.progress(), READ, Map.of("handle", handle, "size", PIECE_BYTES));
        pdf.writeBytes(
            piece.base64Encoded()
                ? Base64.getDecoder().decode(piece.data())
                : piece.data().getBytes(UTF_8));
      } while (!piece.eof());
    } finally {
      call.tab().root().send(CdpMethod.of("IO.close"), Map.of("handle", handle));
    }
    return pdf.toByteArray();
  }
}
