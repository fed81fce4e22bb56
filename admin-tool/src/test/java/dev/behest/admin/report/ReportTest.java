package dev.behest.admin.report;

import static dev.behest.admin.graph.Sketch.SECOND;
import static dev.behest.admin.graph.Sketch.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.behest.admin.graph.Sketch;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.Work;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reports on jobs whose figures are worked out here. */
class ReportTest {
  /**
   * Main works for 1 s, makes A (4 s), B (2 s), C (1 s) and D (3 s, from A and B), waits, and works
   * for 1 s more. C waits 0.25 s for its slot, and D fetches for 0.5 s.
   */
  private static Analysis diamond(double skew) {
    Sketch job = new Sketch().client("a", 2).client("b", 1).skew("b", skew);
    Sketch.Order main = job.main.work(1).ran("a", 0, 0, 1);
    Sketch.Order a = main.call("a").work(4).ran("a", 0, 1, 5).gives(3).copies(0.125);
    Sketch.Order b = main.call("b").work(2).ran("a", 1, 1, 3);
    Sketch.Order c = main.call("c").work(1).made(1).ran("b", 0, 1.25, 2.25);
    Sketch.Order d =
        main.call("d", a, b)
            .work(3)
            .made(1)
            .used(Mark.Use.FETCH, "b", 0, 5, 5.5)
            .ran("b", 0, 5.5, 8.5);
    main.await(c, d).work(1).ran("a", 0, 8.5, 9.5);
    return job.analysis();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 3600, -2})
  void theFiguresAreExactWhateverAClientsClockSays(double skew) {
    Analysis job = diamond(skew);
    assertThat(job.timeline().length()).isEqualTo(nanos(9.5));
    assertThat(job.graph().work()).isEqualTo(nanos(12));
    assertThat(job.path().nanos()).isEqualTo(nanos(9));
    assertThat(job.speedUpAllowed()).isEqualTo(12.0 / 9);
    assertThat(job.path().steps())
        .map(step -> step.order().line() + " " + step.nanos() / SECOND + " " + step.until())
        .containsExactly(
            "Job.main 1 Job.java:100",
            "Job.a (called at Job.java:2) 4 ",
            "Job.d (called at Job.java:5) 3 ",
            "Job.main 1 ");
    assertThat(job.slots().periods())
        .containsExactly(
            period(Period.Kind.SERIAL, 0, 1),
            period(Period.Kind.PARTLY_PARALLEL, 1, 1.25),
            period(Period.Kind.FULLY_PARALLEL, 1.25, 2.25),
            period(Period.Kind.PARTLY_PARALLEL, 2.25, 3),
            period(Period.Kind.SERIAL, 3, 9.5));
    assertThat(job.timeline().lanes())
        .map(
            lane ->
                lane
                    + " "
                    + lane.idle().stream()
                        .map(it -> it.start() / 1e9 + "-" + it.end() / 1e9)
                        .toList())
        .containsExactly(
            "a slot 0 [5.0-8.5]",
            "a slot 1 [0.0-1.0, 3.0-9.5]",
            "b slot 0 [0.0-1.25, 2.25-5.0, 8.5-9.5]");
    SlotTime slots = job.slots();
    assertThat(List.of(slots.compute(), slots.transfer(), slots.overhead(), slots.waiting()))
        .containsExactly(nanos(11.875), nanos(0.5), nanos(0.375), nanos(15.75));
  }

  @Test
  void theTextNamesTheChainByItsSourceLine() {
    assertThat(ReportText.of(diamond(0)))
        .containsPattern("critical path +9 s")
        .containsPattern("speed-up +1.26, of 1.33 that they allow")
        .containsPattern("fully parallel +1 s +11%")
        .containsPattern("a slot 1 +7.5 s +79% +0 s to 1 s, 3 s to 9.5 s")
        .contains("A serial chain.", "Job.a (called at Job.java:2): split its data");
  }

  /** The call is made 1 s into its caller's 5, so 4 of those are beside it and not before. */
  @Test
  void anOrderIsSplitWhereItCallsAndWhereItWaits() {
    Sketch job = new Sketch();
    Sketch.Order outer = job.main.call("outer").work(1);
    Sketch.Order inner = outer.call("inner").work(6);
    outer.work(4).await(inner).work(2);
    assertThat(job.analysis().path().steps())
        .map(step -> step.order().procedure + " " + step.nanos() / SECOND)
        .containsExactly("Job.outer 1", "Job.inner 6", "Job.outer 2");
  }

  @Test
  void foldedOrdersAddAllTheirWorkAndOnlyTheirStallToThePath() {
    Sketch job = new Sketch();
    job.main.work(new Work(nanos(1), 0, 0, 0, 0, new Work.Folded(1000, nanos(9), nanos(0.5), 5)));
    assertThat(job.graph().work()).isEqualTo(nanos(10));
    assertThat(job.graph().span()).isEqualTo(nanos(1.5));
  }

  @Test
  void aChainOfAnyLengthIsFollowed() {
    Sketch job = new Sketch();
    Sketch.Order order = job.main;
    for (int depth = 0; depth < 50_000; depth++) {
      order = order.call("deeper").work(1);
    }
    assertThat(job.graph().span()).isEqualTo(nanos(50_000));
  }

  @Test
  void eachKindOfJobGetsItsVerdict() {
    Work allPortions = new Work(nanos(4), nanos(4), nanos(4), 0, 0, Work.Folded.NONE);
    Work onDevice = new Work(nanos(4), 0, 0, 0, nanos(4), Work.Folded.NONE);
    Work flood = new Work(nanos(1), 0, 0, 0, 0, new Work.Folded(10_000_000, nanos(3), 0, 0));
    assertThat(verdict(8, order -> order.work(4)).kind()).isEqualTo(Verdict.Kind.SLOTS_BUSY);
    assertThat(verdict(1, order -> order.work(4)).kind()).isEqualTo(Verdict.Kind.SERIAL_CHAIN);
    assertThat(verdict(8, order -> order.work(flood)).kind())
        .isEqualTo(Verdict.Kind.ORDERS_TOO_FINE);
    assertThat(verdict(8, order -> order.work(4).copies(3)).kind())
        .isEqualTo(Verdict.Kind.BOUND_BY_COPYING);
    assertThat(verdict(1, order -> order.work(allPortions)))
        .matches(
            it ->
                it.kind() == Verdict.Kind.BOUND_BY_PORTIONS
                    && it.devices().contains("could take 100%"));
    assertThat(
            verdict(8, order -> order.work(onDevice).spent(portion(null, 1), portion("card", 4))))
        .matches(
            it ->
                it.kind() == Verdict.Kind.NO_GAIN_FROM_DEVICE && it.text().contains("0.25 times"));
    assertThat(
            verdict(8, order -> order.work(onDevice).spent(portion(null, 40), portion("card", 4))))
        .matches(it -> it.kind() == Verdict.Kind.SLOTS_BUSY && it.devices().contains("10 times"));
  }

  @Test
  void slotsThatMostlyFetchAreBoundByTransfer() {
    Sketch job = new Sketch().client("a", 2);
    job.main.ran("a", 0, 0, 0).ran("a", 0, 4, 4);
    for (int slot = 0; slot < 2; slot++) {
      job.main.call("hungry").work(1).used(Mark.Use.FETCH, "a", slot, 0, 3).ran("a", slot, 3, 4);
    }
    assertThat(Verdict.of(job.analysis()).text())
        .startsWith("Bound by transfer")
        .contains("Job.hungry");
  }

  @Test
  void theExportsHaveEachOrderAndKeepNamesAsText() throws IOException {
    StringWriter trace = new StringWriter();
    Perfetto.write(diamond(0).timeline(), trace);
    assertThat(
            JsonParser.parseString(trace.toString())
                .getAsJsonObject()
                .getAsJsonArray("traceEvents"))
        .map(JsonElement::getAsJsonObject)
        .filteredOn(event -> event.get("ph").getAsString().equals("X"))
        .map(event -> event.get("name").getAsString() + " " + event.get("dur").getAsDouble() / 1e6)
        .containsExactly(
            "Job.main 1.0",
            "Job.a 4.0",
            "Job.main 1.0",
            "Job.b 2.0",
            "Job.c 1.0",
            "fetch for Job.d 0.5",
            "Job.d 3.0");
    assertThat(Dot.of(diamond(0), 100))
        .contains("n1 -> n4 [label=\"3 MB\", style=solid]", "n0 -> n3 [label=\"\", style=dashed]")
        .containsPattern("n1 .*Job.a.*penwidth=2")
        .containsPattern("n2 .*Job.b.*penwidth=1");
    Sketch odd = new Sketch();
    odd.main.call("a\"]; \\N &lt;\n");
    assertThat(Dot.of(odd.analysis(), 100)).contains("label=\"Job.a\\\"]; \\\\N &amp;lt;?\\n");
  }

  /** That many orders of 4 s each, on two slots. */
  private static Verdict verdict(int orders, Consumer<Sketch.Order> describe) {
    Sketch job = new Sketch().client("a", 2);
    int end = 4 * Math.ceilDiv(orders, 2);
    job.main.ran("a", 0, 0, 0).ran("a", 0, end, end);
    for (int i = 0; i < orders; i++) {
      int start = i / 2 * 4;
      describe.accept(job.main.call("part").ran("a", i % 2, start, start + 4));
    }
    return Verdict.of(job.analysis());
  }

  private static PortionTime portion(String device, double seconds) {
    return new PortionTime(true, "Job.java:9", device, 1, nanos(seconds));
  }

  private static Period period(Period.Kind kind, double start, double end) {
    return new Period(kind, nanos(start), nanos(end));
  }
}
