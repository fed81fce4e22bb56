package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.behest.admin.program.Program;
import dev.behest.client.Client;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Records;
import dev.behest.protocol.Traffic;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Clients that come and go, and what the server records meanwhile. */
class ClusterTest {
  /** Each leaf says that it has begun, and waits to be let through. */
  private static final String GATED =
      """
      import dev.behest.Order;
      import java.util.concurrent.*;
      class Main {
        @Order(main = true) static long sum(int from, int to) throws InterruptedException {
          if (to - from == 1) {
            ((Semaphore) System.getProperties().get("begun")).release();
            ((CountDownLatch) System.getProperties().get("gate")).await();
            return from;
          }
          long left = sum(from, (from + to) / 2);
          long right = sum((from + to) / 2, to);
          return left + right;
        }
        public static void main(String[] args) throws InterruptedException {
          System.out.println(sum(0, 8));
        }
      }
      """;

  private final Semaphore begun = new Semaphore(0);
  private final CountDownLatch gate = new CountDownLatch(1);
  private TestCluster cluster;

  @BeforeEach
  void start() throws IOException {
    System.getProperties().put("begun", begun);
    System.getProperties().put("gate", gate);
    cluster = new TestCluster();
  }

  @AfterEach
  void stop() throws IOException {
    gate.countDown();
    cluster.close();
    System.getProperties().keySet().removeAll(List.of("begun", "gate"));
  }

  @Test
  void aClientThatJoinsLateTakesAShare() throws Exception {
    cluster.addClient(1);
    JobId job = cluster.submit(cluster.compile(GATED), null, "0", "8");
    awaitLeaf();
    cluster.addClient(1);
    awaitLeaf();
    assertThat(cluster.server().orders(job, 0))
        .filteredOn(order -> order.state() == OrderState.RUNNING)
        .extracting(Records.Order::client)
        .containsAll(cluster.server().clients().stream().map(client -> client.name()).toList());
    gate.countDown();
    assertThat(cluster.awaitEnding(job).result()).isEqualTo("28");
    assertThat(cluster.server().status(job).job().ordersRun()).isEqualTo(14);
  }

  @Test
  void theOrdersOfAClientThatLeavesRunElsewhere() throws Exception {
    Client first = cluster.addClient(1);
    TestCluster.Run run = cluster.start(cluster.compile(GATED), 0, false);
    awaitLeaf();
    cluster.addClient(1);
    awaitLeaf();
    first.leave();
    gate.countDown();
    assertThat(run.await()).isEqualTo(new Result("28\n", "", 0));
  }

  @Test
  void cancellingFreesTheSlotForTheNextJob() throws Exception {
    cluster.addClient(1);
    JobId blocked = cluster.submit(cluster.compile(GATED), null, "0", "8");
    awaitLeaf();
    cluster.server().cancel(blocked);
    JobId next = cluster.submit(cluster.compile(returning("42")), "answer");
    assertThat(cluster.awaitEnding(next).result()).isEqualTo("42");
    assertThat(cluster.awaitEnding(blocked).state()).isEqualTo(JobState.CANCELLED);
    assertThat(cluster.server().orders(blocked, 0))
        .allMatch(order -> order.state() == OrderState.CANCELLED);
  }

  /** Neither job ever ends, waits or lets go of the slot, and only one leaf is ever running. */
  @Test
  void twoRecursionsTakeTurnsAtOneSlot() throws Exception {
    cluster.addClient(1);
    Program endless =
        cluster.compile(
            """
            class Main {
              @dev.behest.Order(main = true) static int tree(String name, int depth) {
                if (depth == 0) return System.getProperty("test." + name).length();
                return tree(name, depth - 1) + tree(name, depth - 1);
              }
            }
            """);
    List<String> turns = new CopyOnWriteArrayList<>(List.of("none"));
    UnaryOperator<String> noteTurn =
        name -> {
          if (!turns.getLast().equals(name)) {
            turns.add(name);
          }
          return name;
        };
    try (Signals _ = new Signals(noteTurn)) {
      List<JobId> jobs =
          List.of(
              cluster.submit(endless, null, "a", "60"), cluster.submit(endless, null, "b", "60"));
      await().atMost(30, TimeUnit.SECONDS).until(() -> turns.size() > 6);
      for (JobId job : jobs) {
        cluster.server().cancel(job);
      }
    }
    assertThat(turns).as("a thread each would alternate thousands of times").hasSizeLessThan(100);
  }

  @Test
  void anEditedProgramNeedsNoRestart() throws IOException {
    cluster.addClient(1);
    assertThat(
            cluster.awaitEnding(cluster.submit(cluster.compile(returning("1")), "answer")).result())
        .isEqualTo("1");
    assertThat(
            cluster.awaitEnding(cluster.submit(cluster.compile(returning("2")), "answer")).result())
        .isEqualTo("2");
  }

  @Test
  void aLargeArgumentIsSentToAClientOnce() throws IOException {
    cluster.addClient(2);
    Program program =
        cluster.compile(
            """
            import dev.behest.Order;
            class Main {
              @Order static double at(double[] table, int i) { return table[i]; }
              public static void main(String[] args) {
                double[] table = new double[300_000];
                java.util.Arrays.setAll(table, i -> i);
                double sum = 0;
                for (int i = 0; i < 20; i++) sum += at(table, i);
                System.out.println(sum);
              }
            }
            """);
    assertThat(cluster.run(program, 0).out()).isEqualTo("190.0\n");
    assertThat(cluster.traffic(Traffic::fromClients)).isBetween(2_400_000L, 2_400_100L);
  }

  @Test
  void orderIdsFollowTheCallTreeWhereverOrdersRun() throws IOException {
    gate.countDown();
    cluster.addClient(2);
    cluster.addClient(2);
    TestCluster.Run run = cluster.start(cluster.compile(GATED), 0, true);
    run.await();
    OrderId top = OrderId.root(run.id).child(0);
    List<Records.Order> orders = cluster.server().orders(run.id, 0);
    assertThat(orders).hasSize(16).allMatch(order -> order.state() == OrderState.FINISHED);
    assertThat(orders)
        .extracting(Records.Order::id)
        .contains(top, top.child(1), top.child(1).child(0).child(1));
  }

  @Test
  void submittedArgumentsAreReadByType() throws IOException {
    cluster.addClient(1);
    Program program =
        cluster.compile(
            """
            import dev.behest.Order;
            class Main {
              enum Unit { METRES, FEET }
              @Order static Object[] show(boolean flag, Unit unit, double... lengths) {
                return new Object[] {flag, unit, lengths};
              }
            }
            """);
    assertThat(
            cluster
                .awaitEnding(cluster.submit(program, "Main.show", "TRUE", "feet", "1.5", "-2"))
                .result())
        .isEqualTo("[true, FEET, [1.5, -2.0]]");
    assertThatThrownBy(() -> cluster.submit(program, "show", "true", "feet", "1,5"))
        .hasMessage("'1,5' is not a valid double, which the parameter lengths of Main.show needs.");
    assertThatThrownBy(() -> cluster.submit(program, "show", "true"))
        .hasMessageContaining("cannot take 1 argument.");
    assertThatThrownBy(() -> cluster.submit(program, "hide"))
        .hasMessageContaining("no static procedure 'hide'");
  }

  private static String returning(String value) {
    return "class Main { @dev.behest.Order static int answer() { return " + value + "; } }";
  }

  private void awaitLeaf() throws InterruptedException {
    assertThat(begun.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
  }
}
