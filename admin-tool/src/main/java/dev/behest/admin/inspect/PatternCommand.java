package dev.behest.admin.inspect;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.AccessPattern.Area;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.Records;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** {@code behest pattern}. */
@Command(
    name = "pattern",
    description = "Show how a job's procedures have read their @Streamed files.")
public final class PatternCommand extends Inspection.OfJob {
  PatternCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    List<AccessPattern> patterns = stores.askAbout(job, Records::patterns);
    if (json) {
      Json.print(Json.array(patterns, PatternCommand::toJson));
    } else if (patterns.isEmpty()) {
      Terminal.note("No order of that job has ended that read a @Streamed file.");
    } else {
      Terminal.answer(
          patterns.stream()
              .map(PatternCommand::toText)
              .collect(Collectors.joining(System.lineSeparator().repeat(2))));
    }
    return 0;
  }

  private static String toText(AccessPattern pattern) {
    Table table =
        new Table("AREA", "FROM", "TO", "READS", "STEP", "SIZE", "PAUSE (µs)", "READ AGAIN");
    for (Area area : pattern.areas()) {
      table.row(
          kindOf(area),
          area.from(),
          area.to(),
          area.accesses(),
          area.step() == 0 ? null : area.step(),
          area.size(),
          area.pauseNanos() / 1000,
          Math.round(100 * area.reread()) + "%");
    }
    return String.format(
        Locale.ROOT,
        "%s: the last of %,d order%s fetched %,d of %,d bytes%n%s",
        nameOf(pattern),
        pattern.orders(),
        pattern.orders() == 1 ? "" : "s",
        pattern.fetched(),
        pattern.fileSize(),
        table);
  }

  private static JsonElement toJson(AccessPattern pattern) {
    JsonObject object = Json.withId(nameOf(pattern));
    object.addProperty("procedure", OrderHeader.nameOf(pattern.procedure()));
    object.addProperty("parameter", pattern.parameter());
    object.addProperty("orders", pattern.orders());
    object.addProperty("fileBytes", pattern.fileSize());
    object.addProperty("fetchedBytes", pattern.fetched());
    object.add("areas", Json.array(pattern.areas(), PatternCommand::toJson));
    return object;
  }

  private static JsonElement toJson(Area area) {
    JsonObject object = new JsonObject();
    object.addProperty("kind", kindOf(area));
    object.addProperty("from", area.from());
    object.addProperty("to", area.to());
    object.addProperty("reads", area.accesses());
    object.addProperty("step", area.step());
    object.addProperty("size", area.size());
    object.addProperty("pauseSeconds", area.pauseNanos() / 1e9);
    object.addProperty("rereadRatio", area.reread());
    return object;
  }

  private static String nameOf(AccessPattern pattern) {
    return OrderHeader.nameOf(pattern.procedure()) + "(" + pattern.parameter() + ")";
  }

  private static String kindOf(Area area) {
    return Words.of(area.kind()).replace('_', ' ');
  }
}
