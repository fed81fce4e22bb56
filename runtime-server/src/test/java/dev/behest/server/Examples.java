package dev.behest.server;

import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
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
        new JobSpec.Entry("demo.Main", null, List.of("a b", "'; --"), 3, false),
        new JobSpec.Settings(Map.of("key", "value"), "en", "de", timeZone, "UTF-8"),
        DeviceChoice.AUTO,
        false);
  }

  public static OrderSpec order(OrderId parent, long ordinal, Input... inputs) {
    OrderHeader header =
        new OrderHeader(parent.child(ordinal), parent, "demo.Main.f(I)I", "Main.java:7");
    return new OrderSpec(header, 1, 2, false, false, 1, false, 0, null, List.of(inputs));
  }

  public static OrderSpec guess(OrderId parent, long ordinal, long number) {
    return new OrderSpec(
        order(parent, ordinal).header(), 1, 2, false, false, 1, false, number, null, List.of());
  }

  public static Outcome success(Payload result) {
    return new Outcome.Succeeded(List.of(result));
  }
}
