package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import dev.behest.admin.program.Program;
import dev.behest.admin.report.Analysis;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Server;
import dev.behest.protocol.trace.Work;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What real runs record. A graph must not depend on how many slots it was recorded on. */
class TraceTest {
  private static final String PROGRAM =
      """
      import dev.behest.*;
      import java.util.*;
      class Main {
        @Order static int a(int x) { return x + 1; }
        @Order static int b(int x) { return x + 2; }
        @Order static int c(int x, int y) { return x + y; }
        @Order static int outer(int x) { int p = a(x); int q = b(x); return c(p, q); }
        @Order static byte[] big(int size) { return new byte[size]; }
        @Order static int length(byte[] bytes) { return bytes.length; }
        @Order static void fill(@InOut int[] cells) { cells[0] = 5; }
        @Order static long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        @Order(cache = true) static int cached(int x) { System.out.println("in " + x); return x; }
        @Order static long sum(int n) { return Parallel.sumLong(n, i -> i); }
        @Order static int fail() { throw new IllegalStateException(); }
        static class Total { int value; void add(int term) { value = 3 * value + term; } }
        public static void main(String[] args) { switch (args[0]) {
          case "flow" -> { int x = a(1); int y = b(2); int z = c(x + 1, y); if (z > 0) outer(z); }
          case "data" -> length(big(2_000_000));
          case "places" -> { int[] cells = new int[2]; fill(cells); int x = a(cells[0]); b(0); }
          case "ahead" -> ahead();
          case "serial" -> serial();
          case "fib" -> { for (int i = 0; i < 3000; i++) a(i); fib(22); }
          case "cache" -> { int key = (int) System.nanoTime(); if (cached(key) == key) cached(key); }
          case "exit" -> { sum(100_000); System.exit(0); }
          default -> fail();
        } }
        static void ahead() {
          Total total = new Total();
          for (int i = 0; i < 3; i++) { total.add(a(i)); Orders.progress(i / 3.0); }
          b(total.value);
        }
        static void serial() {
          Total total = new Total();
          for (int i = 0; i < 3; i++) total.add(a(total.value));
        }
      }
      """;

  private static Program program;

  @BeforeAll
  static void compile() throws IOException {
    program = Layout.compile(PROGRAM);
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void ordersFollowTheirInputsAndTheirCallersWaits(Layout layout) throws IOException {
    assertThat(dependencies(run(layout, "flow")))
        .containsExactly(
            "a:17",
            "b:17",
            "c:17 after a:17 b:17",
            "outer:17 after a:17 b:17 c:17",
            "a:7 after a:17 b:17 c:17",
            "b:7 after a:17 b:17 c:17",
            "c:7 after a:17 b:17 c:17 a:7 b:7");
    assertThat(dependencies(run(layout, "places")))
        .containsExactly("fill:19", "a:19 after fill:19", "b:19 after fill:19");
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void callsThatCanBeMadeEarlyAreIndependentEvenOnOneSlot(Layout layout) throws IOException {
    assertThat(dependencies(run(layout, "ahead")))
        .containsExactly("a:29", "a:29", "a:29", "b:30 after a:29 a:29 a:29");
    assertThat(dependencies(run(layout, "serial")))
        .containsExactly("a:34", "a:34 after a:34", "a:34 after a:34 a:34");
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void anEdgeHasItsBytes(Layout layout) throws IOException {
    List<Vertex> orders = run(layout, "data").graph().vertices();
    Value input = orders.get(2).inputs().getFirst();
    assertThat(input.goesToStore()).isFalse();
    assertThat(input.source()).isSameAs(orders.get(1));
    assertThat(input.bytes()).isBetween(2_000_000L, 2_000_100L);
  }

  @Test
  void anEdgeThatTravelsHasItsTime() throws IOException {
    try (TestCluster cluster = new TestCluster(1)) {
      TestCluster.Run run =
          cluster.start(
              cluster.compile(
                  PROGRAM.replace("length(big(", "length(new byte[(").replace("000));", "000)]);")),
              0,
              false,
              "data");
      run.await();
      Analysis job = complete(cluster.server(), run.id);
      assertThat(job.graph().vertices().getLast().inputs().getFirst().transferNanos()).isPositive();
      assertThat(job.timeline().bytesMoved()).isBetween(2_000_000L, 2_000_100L);
    }
  }

  /** {@link #complete} has waited for the counts to agree. */
  @ParameterizedTest
  @EnumSource(Layout.class)
  void eachOrderIsRecordedOrFoldedIntoOneThatIs(Layout layout) throws IOException {
    Analysis job = run(layout, "fib");
    assertThat(job.job().ordersRun()).isEqualTo(3000 + 57_313);
    assertThat(job.graph().vertices()).hasSizeBetween(400, 20_000);
    assertThat(job.path().nanos()).isBetween(1L, job.graph().work());
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void hitsOutputPortionsExitsAndFailuresAreThere(Layout layout) throws IOException {
    Analysis cache = run(layout, "cache");
    assertThat(cache.timeline().hits().cached()).isEqualTo(1);
    assertThat(cache.graph().vertices())
        .map(order -> order.output.replaceAll("(?s) .*", ""))
        .containsExactly("", "in", "");
    RatedGraph exit = run(layout, "exit").graph();
    assertThat(exit.main().state).isEqualTo(OrderState.FINISHED);
    assertThat(exit.sum(Work::parallel)).isPositive();
    assertThat(exit.vertices().getLast().portions)
        .map(PortionTime::isParallel)
        .containsExactly(false, true, false);
    assertThat(run(layout, "fail").graph().vertices())
        .map(order -> order.state)
        .containsExactly(OrderState.FAILED, OrderState.FAILED);
  }

  private static Analysis run(Layout layout, String name) throws IOException {
    TestCluster.Run run = layout.start(program, false, name);
    run.await();
    return complete(layout.server(), run.id);
  }

  /** Clients send the last of a trace when they hear that the job has ended. */
  private static Analysis complete(Server server, JobId id) {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .until(
            () -> Analysis.of(server, id),
            job ->
                job.graph().vertices().stream()
                        .filter(order -> order.state != OrderState.CANCELLED)
                        .mapToLong(order -> 1 + order.folded)
                        .sum()
                    == 1 + job.job().ordersRun());
  }

  /** For each order, all those that must have ended before it starts. */
  private static List<String> dependencies(Analysis job) {
    List<Vertex> orders = job.graph().vertices().stream().skip(1).toList();
    List<String> lines = new ArrayList<>();
    for (Vertex order : orders) {
      Set<Piece> earlier = new HashSet<>();
      for (Deque<Piece> todo = new ArrayDeque<>(List.of(order.pieces.getFirst()));
          !todo.isEmpty(); ) {
        todo.remove().before().stream().filter(earlier::add).forEach(todo::add);
      }
      String after =
          orders.stream()
              .filter(it -> earlier.contains(it.pieces.getLast()))
              .map(it -> " " + nameOf(it))
              .collect(Collectors.joining());
      lines.add(nameOf(order) + (after.isEmpty() ? "" : " after" + after));
    }
    return lines;
  }

  private static String nameOf(Vertex order) {
    return order.procedure.replace("Main.", "") + order.site.replace("Main.java", "");
  }
}
