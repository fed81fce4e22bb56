package dev.behest.admin.report;

import com.google.gson.JsonObject;
import dev.behest.admin.graph.Timeline;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Words;
import dev.behest.protocol.trace.Mark;
import java.util.List;

/** What {@code report --json} prints. Programs rely on these field names. */
public final class ReportJson {
  /** A period or an idle interval is listed if it is this part of the job's time. */
  private static final int RESOLUTION = 2000;

  private ReportJson() {}

  public static JsonObject of(Analysis job) {
    JsonObject object = summary(job);
    object.add("criticalPath", Json.array(job.path().steps(), ReportJson::step));
    long least = job.timeline().length() / RESOLUTION;
    object.add(
        "periods", Json.array(Period.smoothed(job.slots().periods(), least), ReportJson::period));
    List<Timeline.Lane> slots =
        job.timeline().lanes().stream().filter(lane -> !lane.present().isEmpty()).toList();
    object.add("slots", Json.array(slots, slot -> slot(slot, least)));
    return object;
  }

  /** The part whose size does not grow with the job. */
  public static JsonObject summary(Analysis job) {
    Verdict verdict = Verdict.of(job);
    SlotTime slots = job.slots();
    Mark.Hits hits = job.timeline().hits();
    return Json.of(
        "id", job.job().id().toString(),
        "seconds", job.timeline().length() / 1e9,
        "ordersRun", job.job().ordersRun(),
        "ordersRecorded", job.graph().vertices().size() - 1,
        "workSeconds", job.graph().work() / 1e9,
        "criticalPathSeconds", job.path().nanos() / 1e9,
        "speedUp", job.speedUp(),
        "speedUpAllowed", job.speedUpAllowed(),
        "bytesMoved", job.timeline().bytesMoved(),
        "periodSeconds",
            Json.of(
                "serial", slots.nanosOf(Period.Kind.SERIAL) / 1e9,
                "partlyParallel", slots.nanosOf(Period.Kind.PARTLY_PARALLEL) / 1e9,
                "fullyParallel", slots.nanosOf(Period.Kind.FULLY_PARALLEL) / 1e9),
        "slotSeconds",
            Json.of(
                "compute", slots.compute() / 1e9,
                "transfer", slots.transfer() / 1e9,
                "waiting", slots.waiting() / 1e9,
                "overhead", slots.overhead() / 1e9),
        "cacheHits",
            Json.of(
                "results", hits.cached(),
                "reused", hits.reused(),
                "values", hits.found(),
                "valuesMissed", hits.missed()),
        "lines", Json.array(job.lines(), ReportJson::line),
        "criticalLines", Json.array(job.path().shares(), ReportJson::share),
        "verdict",
            Json.of(
                "kind",
                Words.of(verdict.kind()),
                "text",
                verdict.text(),
                "devices",
                verdict.devices()));
  }

  private static JsonObject line(LineTime line) {
    return Json.of(
        "procedure", line.line().procedure(),
        "calledAt", line.line().site(),
        "orders", line.orders(),
        "folded", line.folded(),
        "seconds", line.work() / 1e9,
        "longestSeconds", line.longest() / 1e9,
        "inputBytes", line.inputBytes());
  }

  private static JsonObject share(CriticalPath.Share share) {
    return Json.of(
        "procedure", share.line().procedure(),
        "calledAt", share.line().site(),
        "upTo", share.until(),
        "orders", share.orders(),
        "seconds", share.nanos() / 1e9);
  }

  private static JsonObject step(CriticalPath.Step step) {
    return Json.of(
        "id",
        step.order().id.toString(),
        "procedure",
        step.order().procedure,
        "calledAt",
        step.order().site,
        "upTo",
        step.until(),
        "seconds",
        step.nanos() / 1e9,
        "portionSeconds",
        step.parallel() / 1e9);
  }

  private static JsonObject period(Period period) {
    return Json.of(
        "kind", period.kind().words, "start", period.start() / 1e9, "end", period.end() / 1e9);
  }

  private static JsonObject slot(Timeline.Lane slot, long least) {
    List<Timeline.Interval> idle = slot.idle();
    return Json.of(
        "client", slot.client(),
        "slot", slot.name(),
        "idleSeconds", idle.stream().mapToLong(Timeline.Interval::nanos).sum() / 1e9,
        "idle",
            Json.array(
                idle.stream().filter(interval -> interval.nanos() >= least).toList(),
                interval -> Json.of("start", interval.start() / 1e9, "end", interval.end() / 1e9)));
  }
}
