package dev.behest.admin.inspect;

import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code behest orders}. */
@Command(
    name = "orders",
    description = {
      "List a job's recorded orders.",
      "Those are the ones that travelled, ran long or failed, or all under --trace. 'status' counts the rest."
    })
public final class OrdersCommand extends Inspection.OfJob {
  private static final int ID_DIGITS = 12;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "Only those that are waiting, ready, running, finished, failed or cancelled.")
  private @Nullable OrderState state;

  OrdersCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    List<Records.Order> orders = stores.askAbout(job, this::read);
    if (json) {
      Json.print(Json.array(orders, Json::order));
      return 0;
    }
    Table table = new Table("ORDER", "STATE", "CLIENT", "TIME", "PROCEDURE", "CALLED AT");
    for (Records.Order order : orders) {
      table.row(
          order.id().toString().substring(0, ID_DIGITS),
          order.state(),
          order.client(),
          Words.span(order.started(), order.ended(), order.state().hasEnded()),
          OrderHeader.nameOf(order.procedure()),
          order.site());
    }
    Terminal.answer(table.toString());
    return 0;
  }

  private List<Records.Order> read(Records store, JobId id) throws IOException {
    List<Records.Order> orders = new ArrayList<>();
    for (List<Records.Order> page = store.orders(id, 0);
        !page.isEmpty();
        page = store.orders(id, page.getLast().position())) {
      page.stream().filter(order -> state == null || order.state() == state).forEach(orders::add);
    }
    return orders;
  }
}
