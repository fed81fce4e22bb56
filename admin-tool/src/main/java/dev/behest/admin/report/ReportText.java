package dev.behest.admin.report;

import dev.behest.admin.graph.Timeline;
import dev.behest.admin.view.Figures;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Words;
import dev.behest.protocol.trace.Mark;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for the terminal. */
public final class ReportText {
  private static final int MOST_ROWS = 8;
  private static final int MOST_SLOTS = 16;
  private static final int MOST_PERIODS = 20;

  private ReportText() {}

  public static String of(Analysis job) {
    Verdict verdict = Verdict.of(job);
    return Stream.of(
            summary(job),
            lines(job),
            path(job),
            periods(job),
            slotTime(job.slots()),
            idle(job.timeline()),
            new Table().row(verdict.text()).row(verdict.devices()))
        .map(Table::toString)
        .collect(Collectors.joining(System.lineSeparator().repeat(2)));
  }

  private static Table summary(Analysis job) {
    List<Integer> slots = job.timeline().slotsByClient();
    Mark.Hits hits = job.timeline().hits();
    return new Table()
        .row("job", job.job().id() + "  " + Words.commandLine(job.job()))
        .row("state", job.job().state())
        .row(
            "time",
            "%s on %s of %s"
                .formatted(
                    Figures.time(job.timeline().length()),
                    Figures.count(slots.stream().mapToInt(count -> count).sum(), "slot"),
                    Figures.count(slots.size(), "client")))
        .row(
            "orders",
            "%s run, %s recorded"
                .formatted(
                    Figures.count(job.job().ordersRun()),
                    Figures.count(job.graph().vertices().size() - 1)))
        .row("total work", Figures.time(job.graph().work()))
        .row("critical path", Figures.time(job.path().nanos()))
        .row(
            "speed-up",
            Figures.number(job.speedUp())
                + ", of "
                + Figures.number(job.speedUpAllowed())
                + " that they allow")
        .row("data moved", Figures.bytes(job.timeline().bytesMoved()))
        .row(
            "cache hits",
            "%s of %s, %s, %s from an earlier attempt"
                .formatted(
                    Figures.count(hits.found()),
                    Figures.count(hits.found() + hits.missed(), "large value"),
                    Figures.count(hits.cached(), "cached result"),
                    Figures.count(hits.reused())));
  }

  private static Table lines(Analysis job) {
    Table table = new Table("WORK", "CALLED AT", "ORDERS", "FOLDED", "TIME", "SHARE", "LONGEST");
    for (LineTime line : job.lines().stream().limit(MOST_ROWS).toList()) {
      table.row(
          line.line().procedure(),
          orNull(line.line().site()),
          Figures.count(line.orders()),
          Figures.count(line.folded()),
          Figures.time(line.work()),
          Figures.share(line.work(), job.graph().work()),
          Figures.time(line.longest()));
    }
    return table;
  }

  private static Table path(Analysis job) {
    Table table = new Table("CRITICAL PATH", "CALLED AT", "UP TO", "ORDERS", "TIME", "SHARE");
    for (CriticalPath.Share share : job.path().shares().stream().limit(MOST_ROWS).toList()) {
      table.row(
          share.line().procedure(),
          orNull(share.line().site()),
          orNull(share.until()),
          Figures.count(share.orders()),
          Figures.time(share.nanos()),
          Figures.share(share.nanos(), job.path().nanos()));
    }
    return table;
  }

  private static Table periods(Analysis job) {
    long length = job.timeline().length();
    List<Period> smooth = Period.smoothed(job.slots().periods(), length / MOST_PERIODS);
    Table table = new Table("PERIOD", "TIME", "SHARE", "MAINLY");
    for (Period.Kind kind : Period.Kind.values()) {
      long nanos = job.slots().nanosOf(kind);
      Stream<Timeline.Interval> times =
          smooth.stream()
              .filter(period -> period.kind() == kind)
              .map(period -> new Timeline.Interval(period.start(), period.end()));
      table.row(kind.words, Figures.time(nanos), Figures.share(nanos, length), longest(times));
    }
    return table;
  }

  private static Table slotTime(SlotTime time) {
    Table table = new Table("SLOTS' TIME", "TIME", "SHARE");
    for (Map.Entry<String, Long> part :
        List.of(
            Map.entry("compute", time.compute()),
            Map.entry("transfer", time.transfer()),
            Map.entry("waiting", time.waiting()),
            Map.entry("overhead", time.overhead()))) {
      table.row(
          part.getKey(),
          Figures.time(part.getValue()),
          Figures.share(part.getValue(), time.total()));
    }
    return table;
  }

  private static Table idle(Timeline timeline) {
    List<Timeline.Lane> slots =
        timeline.lanes().stream().filter(lane -> !lane.present().isEmpty()).toList();
    Table table = new Table("SLOT", "IDLE", "SHARE", "LONGEST");
    for (Timeline.Lane slot : slots.stream().limit(MOST_SLOTS).toList()) {
      long nanos = sum(slot.idle());
      Stream<Timeline.Interval> worthNaming =
          slot.idle().stream().filter(it -> 200 * it.nanos() >= timeline.length());
      table.row(
          slot,
          Figures.time(nanos),
          Figures.share(nanos, sum(slot.present())),
          longest(worthNaming));
    }
    return slots.size() > MOST_SLOTS
        ? table.row(slots.size() - MOST_SLOTS + " more in --json")
        : table;
  }

  private static long sum(List<Timeline.Interval> intervals) {
    return intervals.stream().mapToLong(Timeline.Interval::nanos).sum();
  }

  private static @Nullable String longest(Stream<Timeline.Interval> intervals) {
    return orNull(
        intervals
            .sorted(Comparator.comparingLong(it -> -it.nanos()))
            .limit(3)
            .sorted(Comparator.comparingLong(Timeline.Interval::start))
            .map(it -> Figures.time(it.start()) + " to " + Figures.time(it.end()))
            .collect(Collectors.joining(", ")));
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
