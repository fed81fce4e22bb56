package dev.behest.admin.dashboard;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import dev.behest.admin.report.Analysis;
import dev.behest.admin.report.Dot;
import dev.behest.admin.report.ReportJson;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Words;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Mark;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One job as the page asks for it. No answer grows with the number of orders. */
final class JobView {
  private static final int ORDERS_IN_GRAPH = 40;
  private static final int CHILDREN_A_PAGE = 25;
  private static final int MOST_RUNNING = 200;

  final Analysis analysis;
  private final JsonObject report;
  private final String dot;
  private final Map<String, Vertex> orders = new HashMap<>();

  JobView(Analysis analysis) {
    this.analysis = analysis;
    report = ReportJson.summary(analysis);
    dot = Dot.of(analysis, ORDERS_IN_GRAPH);
    analysis.graph().vertices().forEach(order -> orders.put(order.id.toString(), order));
  }

  /** {@code view} is null until the job has begun. */
  static JsonObject of(
      Records.Job job,
      @Nullable JobView view,
      List<Records.Order> failures,
      List<Server.Client> clients) {
    JsonObject object = row(job, clients);
    List<JsonElement> running =
        clients.stream()
            .flatMap(
                client -> client.activities().stream().map(activity -> Map.entry(client, activity)))
            .filter(it -> it.getValue().job().equals(job.id()) && !job.state().hasEnded())
            .filter(it -> !it.getValue().lane().equals(Mark.Stint.CALLER))
            .sorted(Comparator.comparingLong(it -> it.getValue().since()))
            .<JsonElement>map(it -> activity(it.getValue(), it.getKey()))
            .toList();
    object.addProperty("runningCount", running.size());
    object.add(
        "running",
        Json.array(running.subList(0, Math.min(MOST_RUNNING, running.size())), it -> it));
    object.add("failures", Json.array(failures, Json::order));
    object.add("report", view == null ? null : view.report);
    object.addProperty("dot", view == null ? null : view.dot);
    return object;
  }

  /** Its progress is what its main order says, if that has said. */
  static JsonObject row(Records.Job job, List<Server.Client> clients) {
    JsonObject object = Json.job(job);
    long end = job.state().hasEnded() ? job.ended() : System.currentTimeMillis();
    object.addProperty("seconds", end == 0 ? null : (end - job.submitted()) / 1e3);
    object.addProperty(
        "progress",
        clients.stream()
            .flatMap(client -> client.activities().stream())
            .filter(it -> it.progress() >= 0 && it.order().equals(OrderId.root(job.id())))
            .map(Activity::progress)
            .findAny()
            .orElse(null));
    return object;
  }

  private static JsonObject activity(Activity activity, Server.Client client) {
    return Json.of(
        "id", activity.order(),
        "procedure", OrderHeader.nameOf(activity.procedure()),
        "calledAt", activity.site(),
        "client", client.name(),
        "slot", activity.lane(),
        "seconds", Math.max(0, System.currentTimeMillis() - activity.since()) / 1e3,
        "progress", activity.progress() < 0 ? null : activity.progress(),
        "fetching", activity.isFetching());
  }

  @Nullable Vertex find(String id) {
    return orders.get(id);
  }

  /** A page of an order's calls, the longest first. With no parent, it is the main order. */
  JsonObject children(@Nullable String parent, int skip) {
    Vertex order = parent == null ? null : find(parent);
    List<Vertex> page =
        order != null
            ? longestChildren(order, skip)
            : parent == null ? List.of(analysis.graph().main()) : List.of();
    return Json.of(
        "more",
        order == null ? 0 : Math.max(0, order.children.size() - skip - page.size()),
        "orders",
        Json.array(page, JobView::brief));
  }

  static List<Vertex> longestChildren(Vertex order, int skip) {
    return order.children.stream()
        .map(child -> Map.entry(child, child.workWithChildren()))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .skip(skip)
        .limit(CHILDREN_A_PAGE)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static JsonObject brief(Vertex order) {
    return Json.of(
        "id", order.id,
        "procedure", order.procedure,
        "calledAt", order.site,
        "state", Words.of(order.state),
        "client", order.client,
        "calls", order.children.size(),
        "folded", order.folded,
        "seconds", order.workWithChildren() / 1e9);
  }

  /** What the trace has of an order, and what the server has. Either may be missing. */
  static JsonObject order(@Nullable Vertex order, Records.@Nullable OrderDetail detail) {
    JsonObject traced = order == null ? null : brief(order);
    if (order != null && traced != null) {
      traced.addProperty("made", order.made() / 1e9);
      traced.addProperty("ready", order.ready() / 1e9);
      traced.addProperty("start", order.start / 1e9);
      traced.addProperty("end", order.end / 1e9);
      traced.addProperty("ownSeconds", order.work() / 1e9);
      traced.addProperty("fetchSeconds", order.fetching / 1e9);
      traced.addProperty("inputBytes", order.inputs().stream().mapToLong(Value::bytes).sum());
      traced.addProperty("outputBytes", order.outputs.stream().mapToLong(Value::bytes).sum());
      traced.addProperty("output", order.output);
      traced.add("portions", Json.array(order.portions, Json::portion));
    }
    return Json.of("traced", traced, "record", detail == null ? null : Json.order(detail.order()));
  }
}
