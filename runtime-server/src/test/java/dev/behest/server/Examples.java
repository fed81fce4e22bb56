package dev.behest.server;

import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Jobs, orders and values for tests. The server never looks inside any of them. */
public final class Examples {
  private Examples() {}

  public static JobSpec job(long id, String timeZone) {
    return new JobSpec(
        new JobId(id),
        "Job's name",
        List.of(),
        List.of("demo.Main"),
        new JobSpec.Entry("demo.Main", null, List.of("a b", "'; --"), 3, Needs.NONE),
        new JobSpec.Settings(Map.of("key", "value"), "en", "de", timeZone, "UTF-8"),
        DeviceChoice.AUTO,
        false);
  }

  public static OrderSpec order(OrderId parent, long ordinal, Input... inputs) {
    OrderHeader header =
        new OrderHeader(parent.child(ordinal), parent, "demo.Main.f(I)I", "Main.java:7");
    return new OrderSpec(header, 1, 2, Needs.NONE, false, 1, false, 0, null, List.of(inputs));
  }

  public static OrderSpec guess(OrderId parent, long ordinal, long number) {
    return new OrderSpec(
        order(parent, ordinal).header(),
        1,
        2,
        Needs.NONE,
        false,
        1,
        false,
        number,
        null,
        List.of());
  }

  public static Outcome success(Payload result) {
    return new Outcome.Succeeded(List.of(result));
  }

  static void upload(Server server, JobId space, byte[] bytes) throws IOException {
    server.writeData(space, DataId.of(bytes), 0, bytes);
    server.sealData(space, DataId.of(bytes));
  }

  static byte[] download(Server server, JobId space, Payload.Stored value) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    while (all.size() < value.size()) {
      all.write(server.readData(space, value.id(), Ranges.chunk(all.size(), value.size())));
    }
    return all.toByteArray();
  }
}
