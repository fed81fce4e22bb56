package dev.behest.admin.plan;

import com.google.gson.JsonObject;
import dev.behest.admin.report.Analysis;
import dev.behest.admin.view.Figures;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Words;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that {@code plan} says of one job on one cluster. */
public final class Forecast {
  private static final int BAR = 40;
  private static final int MOST_MOVES_SHOWN = 10;

  private final Analysis job;
  private final Cluster cluster;
  private final Replay.Prediction prediction;
  private final Curve curve;
  private final Optimizer plan;

  public Forecast(Analysis job, Cluster cluster) {
    this.job = job;
    this.cluster = cluster;
    prediction = Replay.of(job.graph(), cluster);
    curve =
        Curve.of(
            job.graph(), cluster, new Curve.Point(cluster.clients(), prediction.nanos(), true));
    plan = Optimizer.of(job.graph(), cluster);
  }

  public void writePlan(boolean isOptimized, Writer out) {
    PlanFile.of(job.graph(), cluster, isOptimized ? plan.after() : plan.before).write(out);
  }

  public JsonObject json() {
    return Json.of(
        "id", job.job().id(),
        "cluster",
            Json.of(
                "clients", cluster.clients(),
                "slots", cluster.slots(),
                "devices", cluster.devices(),
                "deviceGain", cluster.deviceGain(),
                "bytesASecond", cluster.bytesASecond(),
                "sites", cluster.sites()),
        "measuredSeconds", job.timeline().length() / 1e9,
        "predictedSeconds", prediction.nanos() / 1e9,
        "predictedBytes", prediction.bytesMoved(),
        "enoughClients", curve.enough().clients(),
        "curve", Json.array(curve.points(), this::json),
        "before", json(plan.before),
        "after", json(plan.after()),
        "moves", Json.array(plan.moves, Forecast::json),
        "triedAllMoves", !plan.isCutShort());
  }

  private JsonObject json(Curve.Point point) {
    return Json.of(
        "clients", point.clients(),
        "seconds", point.nanos() / 1e9,
        "speedUp", curve.speedUp(point),
        "replayed", point.isReplayed());
  }

  private static JsonObject json(Schedule schedule) {
    return Json.of(
        "sequences", schedule.plan.countInUse(),
        "seconds", schedule.finish() / 1e9,
        "bytesMoved", schedule.bytesMoved());
  }

  private static JsonObject json(Optimizer.Move move) {
    return Json.of(
        "id",
        move.order().id,
        "step",
        move.step().name(),
        "procedure",
        move.order().procedure,
        "calledAt",
        move.order().site,
        "from",
        move.from(),
        "to",
        move.to());
  }

  /** {@code basis} says where the figures for links and devices are from. */
  public String text(List<String> basis) {
    Table summary =
        new Table()
            .row("job", job.job().id() + "  " + Words.commandLine(job.job()))
            .row("measured", Figures.time(job.timeline().length()))
            .row(
                "cluster",
                Figures.count(cluster.clients(), "client")
                    + " of "
                    + Figures.count(cluster.slots(), "slot"));
    basis.forEach(line -> summary.row("", line));
    summary.row(
        "predicted",
        Figures.time(prediction.nanos()) + ", moving " + Figures.bytes(prediction.bytesMoved()));
    return Stream.of(summary, curveTable(), enough(), planTable(), movesTable())
        .map(Object::toString)
        .collect(Collectors.joining(System.lineSeparator().repeat(2)));
  }

  private Table curveTable() {
    double most = curve.points().stream().mapToDouble(curve::speedUp).max().orElseThrow();
    Table table = new Table("CLIENTS", "TIME", "SPEED-UP", "");
    for (Curve.Point point : curve.points()) {
      double speedUp = curve.speedUp(point);
      table.row(
          Figures.count(point.clients()),
          (point.isReplayed() ? "" : "about ") + Figures.time(point.nanos()),
          Figures.number(speedUp),
          "#".repeat((int) Math.ceil(BAR * speedUp / most - 0.1))
              + (point.equals(curve.enough()) ? " <- enough" : ""));
    }
    return table;
  }

  private String enough() {
    int clients = curve.enough().clients();
    return clients >= Curve.MOST_CLIENTS
        ? "More clients still help at " + Figures.count(clients) + "."
        : "More than %s would gain under 5%%.".formatted(Figures.count(clients, "client"));
  }

  private Table planTable() {
    Table table = new Table("CALCULATION PLAN", "SEQUENCES", "FINISH", "DATA MOVED");
    for (boolean isBefore : List.of(true, false)) {
      Schedule schedule = isBefore ? plan.before : plan.after();
      table.row(
          isBefore ? "before" : "after",
          Figures.count(schedule.plan.countInUse()),
          Figures.time(schedule.finish()),
          Figures.bytes(schedule.bytesMoved()));
    }
    return table;
  }

  private String movesTable() {
    Map<List<?>, List<Optimizer.Move>> groups =
        plan.moves.stream()
            .collect(
                Collectors.groupingBy(
                    it -> List.of(it.step(), it.order().line()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Table table = new Table("STEP", "MOVES", "OF");
    groups.values().stream()
        .limit(MOST_MOVES_SHOWN)
        .forEach(
            moves ->
                table.row(
                    moves.getFirst().step().name(),
                    Figures.count(moves.size()),
                    moves.getFirst().order().line()));
    return (groups.isEmpty() ? "No move helps." : table.toString())
        + (plan.isCutShort()
            ? System.lineSeparator() + "The graph is too large for every move to be tried."
            : "");
  }
}
