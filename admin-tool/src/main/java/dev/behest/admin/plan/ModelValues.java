package dev.behest.admin.plan;

import dev.behest.admin.graph.Value;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The large values of one client in a replay, and their forms in messages. */
final class ModelValues {
  private static final Payload SMALL = new Payload.Inline(new byte[0]);

  private final Replay replay;
  private final int machine;
  private final Consumer<Report> reports;
  private final Map<Value, ModelOrder.Signal> held = new HashMap<>();

  ModelValues(Replay replay, int machine, Consumer<Report> reports) {
    this.replay = replay;
    this.machine = machine;
    this.reports = reports;
  }

  /** It has been made here. */
  void hold(Value value) {
    if (value.isLarge() && !held.containsKey(value)) {
      ModelOrder.Signal here = new ModelOrder.Signal();
      here.raise();
      held.put(value, here);
      replay.homes.putIfAbsent(value, machine);
    }
  }

  /** Returns null if the value is here, and otherwise has it fetched. */
  ModelOrder.@Nullable Signal want(Value value) {
    if (!value.isLarge()) {
      return null;
    }
    ModelOrder.Signal arrival = held.get(value);
    if (arrival == null) {
      arrival = new ModelOrder.Signal();
      held.put(value, arrival);
      fetch(value, arrival);
    }
    return arrival.hasCome() ? null : arrival;
  }

  private void fetch(Value value, ModelOrder.Signal arrival) {
    Payload.Stored stored = stored(value, home(value));
    List<Payload.Holder> holders = replay.book.locate(Replay.nameOf(machine), stored);
    int source = holders.isEmpty() ? replay.cluster.caller() : holders.getFirst().port();
    String from = holders.isEmpty() ? null : Replay.nameOf(source);
    long start = replay.agenda.now();
    replay.bytesFetched += value.bytes();
    replay.links.send(
        source,
        machine,
        value.bytes(),
        () -> {
          if (value.bytes() >= Payload.LEAST_TRACKED) {
            Payload.Stored own = new Payload.Stored(stored.id(), stored.size(), holder(machine));
            reports.accept(new Report.Has(own, from, replay.agenda.now() - start));
          }
          arrival.raise();
        });
  }

  Payload payloadOf(Value value) {
    return value.isLarge() ? stored(value, home(value)) : SMALL;
  }

  /** Sends to the server those outputs that do not stay, and then goes on. */
  void upload(List<Value> outputs, Runnable next) {
    long bytes = outputs.stream().filter(Value::goesToStore).mapToLong(Value::bytes).sum();
    if (bytes == 0) {
      next.run();
    } else {
      replay.links.send(machine, replay.cluster.caller(), bytes, next);
    }
  }

  private int home(Value value) {
    return replay.homes.getOrDefault(value, replay.cluster.caller());
  }

  private static Payload.Stored stored(Value value, int home) {
    DataId id = new DataId(HexFormat.of().toHexDigits(value.number()).repeat(8));
    return new Payload.Stored(id, value.bytes(), value.goesToStore() ? null : holder(home));
  }

  /** The port is the machine's number. */
  private static Payload.Holder holder(int machine) {
    return new Payload.Holder(Replay.nameOf(machine), "", machine, 0);
  }
}
