package dev.behest.admin.inspect;

import com.google.gson.JsonObject;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code behest order}. */
@Command(
    name = "order",
    description = "Show one recorded order: its history, inputs, outputs, portions and failure.")
public final class OrderCommand extends Inspection {
  @Parameters(paramLabel = "ID", description = "An order id, or its first few digits.")
  private String id;

  OrderCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    String prefix = id.strip().toLowerCase(Locale.ROOT);
    List<Records.OrderDetail> found = stores.askAll(store -> store.findOrders(prefix));
    if (found.size() != 1) {
      throw new RefusedException(
          found.isEmpty()
              ? "Unknown order '%s' %s. 'behest orders JOB' lists a job's orders."
                  .formatted(id, stores.where())
              : "'%s' could be more than one order. Give more digits.".formatted(id));
    }
    Records.OrderDetail detail = found.getFirst();
    if (json) {
      JsonObject object = Json.order(detail.order());
      object.add("inputs", Json.strings(detail.inputs()));
      object.add("outputs", Json.strings(detail.outputs()));
      object.add("portions", Json.array(detail.portions(), Json::portion));
      Json.print(object);
    } else {
      print(detail);
    }
    return 0;
  }

  private static Table tableOf(List<PortionTime> portions) {
    Table table = new Table("PORTION", "PLACE", "RAN ON", "RUNS", "TIME");
    for (PortionTime portion : portions) {
      table.row(
          portion.isParallel() ? "P" : "S",
          portion.place(),
          Objects.requireNonNullElse(portion.device(), portion.isParallel() ? "slots" : "one slot"),
          portion.runs(),
          String.format(Locale.ROOT, "%,.2f ms", portion.nanos() / 1e6));
    }
    return table;
  }

  private static void print(Records.OrderDetail detail) {
    Records.Order order = detail.order();
    Table facts =
        new Table()
            .row("order", order.id())
            .row("job", order.job())
            .row("parent", order.parent())
            .row("procedure", OrderHeader.nameOf(order.procedure()))
            .row("called at", order.site().isEmpty() ? null : order.site())
            .row("state", order.state())
            .row("client", order.client())
            .row("attempts", order.attempts())
            .row("recorded", Words.time(order.recorded()))
            .row("started", Words.time(order.started()))
            .row("ended", Words.time(order.ended()))
            .row("time", Words.span(order.started(), order.ended(), order.state().hasEnded()));
    for (int i = 0; i < detail.inputs().size(); i++) {
      facts.row("input " + i, detail.inputs().get(i));
    }
    for (int i = 0; i < detail.outputs().size(); i++) {
      facts.row("output " + i, detail.outputs().get(i));
    }
    Terminal.answer(facts.toString());
    if (!detail.portions().isEmpty()) {
      Terminal.answer(System.lineSeparator() + tableOf(detail.portions()));
    }
    if (order.failure() != null) {
      Terminal.answer(System.lineSeparator() + order.failure());
    }
  }
}
