package dev.behest.admin.report;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.stream.JsonWriter;
import dev.behest.admin.graph.Timeline;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Words;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.trace.Mark;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A timeline in the Trace Event format: a process for each client, and a thread for each lane. */
public final class Perfetto {
  private final JsonWriter out;
  private final Gson gson = new Gson();
  private final Map<String, Integer> processes = new HashMap<>();

  private Perfetto(JsonWriter out) {
    this.out = out;
  }

  public static void write(Timeline timeline, Writer to) throws IOException {
    JsonWriter out = new JsonWriter(to);
    out.beginObject().name("traceEvents").beginArray();
    Perfetto trace = new Perfetto(out);
    for (int i = 0; i < timeline.lanes().size(); i++) {
      trace.lane(timeline.lanes().get(i), i + 1);
    }
    for (int i = 0; i < timeline.transfers().size(); i++) {
      trace.transfer(timeline.transfers().get(i), i);
    }
    out.endArray().endObject().flush();
  }

  private void lane(Timeline.Lane lane, int thread) {
    int process = process(lane.client());
    event(
        "ph",
        "M",
        "name",
        "thread_name",
        "pid",
        process,
        "tid",
        thread,
        "args",
        Json.of("name", lane.name()));
    long free = 0;
    for (Timeline.Stint stint : lane.stints()) {
      // A thread's slices must not overlap, as a device's may.
      long start = Math.max(free, stint.start());
      free = Math.max(start, stint.end());
      OrderHeader order = stint.order();
      JsonObject details =
          order == null
              ? Json.of("busyMicros", stint.busy() / 1e3)
              : Json.of("order", order.id().toString(), "calledAt", order.site());
      String name =
          (stint.use() == Mark.Use.FETCH ? "fetch for " : "")
              + (order == null ? "short orders" : order.procedureName());
      event(
          "ph",
          "X",
          "name",
          name,
          "cat",
          Words.of(stint.use()),
          "pid",
          process,
          "tid",
          thread,
          "ts",
          start / 1e3,
          "dur",
          (free - start) / 1e3,
          "args",
          details);
    }
  }

  private void transfer(Timeline.Transfer transfer, int id) {
    int process = process(transfer.to());
    JsonObject details =
        Json.of(
            "bytes", transfer.bytes(), "from", requireNonNullElse(transfer.from(), "the store"));
    for (boolean begins : List.of(true, false)) {
      event(
          "ph",
          begins ? "b" : "e",
          "name",
          "transfer",
          "cat",
          "transfer",
          "pid",
          process,
          "tid",
          0,
          "id2",
          Json.of("local", "0x" + Integer.toHexString(id)),
          "ts",
          (begins ? transfer.start() : transfer.end()) / 1e3,
          "args",
          details);
    }
  }

  private int process(String client) {
    Integer known = processes.get(client);
    if (known != null) {
      return known;
    }
    int process = processes.size() + 1;
    processes.put(client, process);
    event("ph", "M", "name", "process_name", "pid", process, "args", Json.of("name", client));
    return process;
  }

  private void event(Object... namesAndValues) {
    gson.toJson(Json.of(namesAndValues), out);
  }
}
