package dev.behest.admin.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Vertex;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A calculation plan as JSON. An order is named by its place in the call tree, which is the same in
 * every run of a job.
 *
 * @param orders each after its parent
 */
public record PlanFile(int format, int clients, List<Sequence> sequences, List<Order> orders) {
  private static final int FORMAT = 1;
  private static final long MOST_BYTES = 256 << 20;
  private static final int MAIN = -1;

  /** In seconds. A client that has just started may take a few for its first order. */
  private static final int LEAST_PATIENCE = 5;

  /** {@code client} counts from 0. */
  record Sequence(int client, double seconds) {}

  /**
   * One order.
   *
   * @param parent its index among the orders, or -1 for the main order
   * @param call its number among its parent's calls
   * @param patience the seconds for which it waits for its client
   */
  record Order(
      int parent,
      long call,
      String procedure,
      String calledAt,
      int sequence,
      double start,
      double patience,
      double secondsOnDevice) {}

  static PlanFile of(RatedGraph graph, Cluster cluster, Schedule schedule) {
    Map<Vertex, Integer> indices = new HashMap<>(Map.of(graph.main(), MAIN));
    Map<Integer, Integer> numbers = new HashMap<>();
    List<Sequence> sequences = new ArrayList<>();
    List<Order> orders = new ArrayList<>();
    for (Vertex order : graph.vertices()) {
      Integer parent = indices.get(order.parent());
      if (parent == null || order.ordinal() < 0) {
        continue;
      }
      int number = numbers.computeIfAbsent(schedule.plan.of(order), _ -> sequences.size());
      if (number == sequences.size()) {
        sequences.add(new Sequence(schedule.plan.clientOf(order), 0));
      }
      Sequence sequence = sequences.get(number);
      sequences.set(number, new Sequence(sequence.client, sequence.seconds + order.work() / 1e9));
      Piece first = order.pieces.getFirst();
      long foreseen = schedule.start(first) - schedule.enabled(first);
      double patience = LEAST_PATIENCE + (2.0 * foreseen + 0.25 * schedule.finish()) / 1e9;
      long onDevice =
          order.pieces.stream().mapToLong(it -> cluster.partsOf(it.work, false).onDevice()).sum();
      indices.put(order, orders.size());
      orders.add(
          new Order(
              parent,
              order.ordinal(),
              order.procedure,
              order.site,
              number,
              schedule.start(first) / 1e9,
              patience,
              onDevice / 1e9));
    }
    return new PlanFile(FORMAT, cluster.clients(), sequences, orders);
  }

  void write(Writer out) {
    new GsonBuilder().setPrettyPrinting().create().toJson(this, out);
  }

  /** Throws {@link RefusedException} unless the file is a whole plan. */
  public static PlanFile read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
      throw refusal(
          file,
          Files.isRegularFile(file)
              ? "it is over " + (MOST_BYTES >> 20) + " MB"
              : "there is no such file");
    }
    PlanFile plan;
    try (Reader in = new InputStreamReader(Files.newInputStream(file), UTF_8)) {
      plan = new Gson().fromJson(in, PlanFile.class);
    } catch (JsonParseException e) {
      throw refusal(
          file,
          "it is not a plan's JSON in UTF-8 ("
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + ")");
    }
    String fault = plan == null ? "it is empty" : plan.fault();
    if (plan == null || fault != null) {
      throw refusal(file, String.valueOf(fault));
    }
    return plan;
  }

  /** Gson leaves null whatever is missing. */
  private @Nullable String fault() {
    if (format != FORMAT || sequences == null || orders == null) {
      return "it is not a plan of format " + FORMAT;
    }
    for (int i = 0; i < sequences.size(); i++) {
      Sequence sequence = sequences.get(i);
      if (sequence == null || sequence.client < 0 || sequence.client >= clients) {
        return "sequence %d is not on one of its %d clients".formatted(i, clients);
      }
    }
    for (int i = 0; i < orders.size(); i++) {
      Order order = orders.get(i);
      if (order == null || order.procedure == null || order.parent < MAIN || order.parent >= i) {
        return "order %d lacks a procedure, or a parent that comes before it".formatted(i);
      } else if (order.sequence < 0 || order.sequence >= sequences.size()) {
        return "order %d is in sequence %d, which it does not have".formatted(i, order.sequence);
      }
    }
    return null;
  }

  private static RefusedException refusal(Path file, String reason) {
    return new RefusedException(
        "Cannot follow the plan in %s: %s. 'behest plan JOB --save FILE' writes one."
            .formatted(file, reason));
  }

  public Itinerary itineraryFor(JobId job) {
    List<OrderId> ids = new ArrayList<>();
    List<Itinerary.Sequence> all =
        sequences.stream()
            .map(it -> new Itinerary.Sequence(it.client, it.seconds, new ArrayList<>()))
            .toList();
    for (Order order : orders) {
      ids.add((order.parent == MAIN ? OrderId.root(job) : ids.get(order.parent)).child(order.call));
      boolean travels =
          order.parent == MAIN || clientOf(order) != clientOf(orders.get(order.parent));
      all.get(order.sequence)
          .orders()
          .add(new Itinerary.Stop(ids.getLast(), order.procedure, order.patience, travels));
    }
    return new Itinerary(clients, all);
  }

  private int clientOf(Order order) {
    return sequences.get(order.sequence).client;
  }
}
