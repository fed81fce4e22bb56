package dev.behest.server.book;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Hello;
import dev.behest.protocol.Input;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.Traits;
import dev.behest.server.Examples;
import dev.behest.server.policy.Candidate;
import dev.behest.server.policy.EstimatedFinish;
import dev.behest.server.policy.Fifo;
import dev.behest.server.policy.Policies;
import dev.behest.server.policy.Policy;
import dev.behest.server.policy.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Placement by policies, on a book whose clients have one slot each. */
class PlannerTest {
  private static final long RUN = 100;
  private static final JobSpec JOB = Examples.job(1, "UTC");
  private static final OrderId ROOT = OrderId.root(JOB.id());
  private static final long MB = 1 << 20;

  private final Map<Long, List<Command.Assign>> given = new HashMap<>();
  private final Map<Long, Integer> assignedEver = new HashMap<>();
  private final List<Long> recalled = new ArrayList<>();
  private OrderBook book;
  private long now = 1_000_000;
  private int published;

  @Test
  void twoTransfersGoOverTwoSitesLinksAndFifoFillsOneSite() {
    for (Policy policy : List.of(new EstimatedFinish(), new Fifo())) {
      start(policy, 1, "west", "west", "east", "east");
      publish(order(value(1, 100 * MB)), order(value(2, 100 * MB)));

      assertThat(counts())
          .isEqualTo(policy instanceof Fifo ? List.of(1, 1, 0, 0) : List.of(1, 0, 1, 0));
    }
  }

  @Test
  void eachClientGetsAnOrderWhoseInputItHas() {
    start(new EstimatedFinish(), 0, "a", "b");
    report(0, has(1), has(2));
    report(1, has(3));
    publish(order(value(1, 50 * MB)), order(value(2, 50 * MB)), order(value(3, 50 * MB)));

    assertThat(ordinalsAt(0)).containsExactly(0);
    assertThat(ordinalsAt(1)).containsExactly(2);
  }

  @Test
  void anOrderWaitsBrieflyForTheClientWithItsInputButNotForEver() {
    start(new EstimatedFinish(), 1, "a", "b");
    report(0, has(1));
    publish(order(value(1, 500 * MB)));
    finish(0, 100);
    publish(order(value(1, 500 * MB)), order(value(1, 500 * MB)));
    assertThat(counts()).containsExactly(1, 0);

    now += 10_000;
    step(new Event.Tick());
    assertThat(counts()).containsExactly(1, 1);
  }

  @Test
  void aSlowClientTakesPartInAJobButNotInItsTail() {
    start(new EstimatedFinish(), 1, "fast", "slow");
    publish(IntStream.range(0, 20).mapToObj(_ -> order()).toArray(OrderSpec[]::new));
    int bySlow = 0;
    int end = 0;
    for (int tenth = 1; counts().stream().anyMatch(count -> count > 0); tenth++) {
      now += 100;
      end = tenth;
      finish(0, 100);
      if (tenth % 8 == 0 && finish(1, 800)) {
        bySlow++;
      }
    }

    // A third order for the slow one would end at 24.
    assertThat(List.of(bySlow, end)).containsExactly(2, 18);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aBusyClientIsGivenSoManyOrdersAhead(int prefetch) {
    start(new EstimatedFinish(), prefetch, "only");
    publish(IntStream.range(0, 5).mapToObj(i -> order(value(i, MB))).toArray(OrderSpec[]::new));

    assertThat(counts()).containsExactly(1 + prefetch);
  }

  @Test
  void anOrderThatIsAheadIsRecalledForAClientThatJoins() {
    start(new EstimatedFinish(), 1, "first");
    publish(order(value(1, MB)), order(value(2, MB)));
    long waiting = given.get(0L).getLast().epoch();
    join(1, new Traits("second", List.of(), 0, Long.MAX_VALUE, Long.MAX_VALUE));
    assertThat(recalled).containsExactly(waiting);

    given.get(0L).removeLast();
    report(0, new Report.Returned(waiting));
    assertThat(ordinalsAt(1)).containsExactly(1);
  }

  @Test
  void filtersPassOverClientsWithoutTheMemoryLabelOrDisk() {
    start(new EstimatedFinish(), 1);
    join(0, new Traits("", List.of(), 0, 100 * MB, 10 * MB));
    Payload.Inline small = new Payload.Inline(new byte[1]);
    publish(
        order(new Needs(false, 200 * MB, List.of())),
        order(new Needs(false, 0, List.of("gpu-lab"))),
        order(new Payload.Filed(small, small, List.of(value(1, 20 * MB)), false)),
        order());
    assertThat(ordinalsAt(0)).containsExactly(3);
    assertThat(book.obstacle(JOB.id())).contains("a heap of 200 MB");

    join(1, new Traits("", List.of(), 0, 200 * MB, 0));
    join(2, new Traits("", List.of("gpu-lab"), 0, 0, 0));
    assertThat(book.obstacle(JOB.id())).contains("20 MB of free disk");
    join(3, new Traits("", List.of(), 0, 0, 20 * MB));
    assertThat(List.of(ordinalsAt(1), ordinalsAt(2), ordinalsAt(3)))
        .containsExactly(List.of(0), List.of(1), List.of(2));
  }

  @Test
  void policiesCompose() {
    Policy notFirst =
        new Policy() {
          @Override
          public String name() {
            return "not-first";
          }

          @Override
          public boolean admits(Task task, Candidate client) {
            return !client.name().equals("client 0");
          }
        };
    start(new Policies(List.of(notFirst, Policies.named(List.of("Energy")))), 1);
    List<Integer> watts = List.of(10, 0, 300, 50);
    IntStream.range(0, 4).forEach(i -> join(i, new Traits("", List.of(), watts.get(i), 0, 0)));

    publish(order());
    assertThat(counts()).containsExactly(0, 0, 0, 1);
    publish(order(), order(), order());
    assertThat(counts()).containsExactly(0, 1, 1, 1);
  }

  @Test
  void smallOrdersNeverReachTheDefaultPolicy() {
    List<Task> seen = new ArrayList<>();
    start(
        new Policy() {
          @Override
          public String name() {
            return "spy";
          }

          @Override
          public boolean admits(Task task, Candidate client) {
            return seen.add(task);
          }

          @Override
          public boolean placesSmallOrders() {
            return new EstimatedFinish().placesSmallOrders();
          }
        },
        1,
        "a",
        "b",
        "c");
    publish(order(), order(value(1, 10_000)), order(value(2, MB)));

    assertThat(counts()).containsExactly(1, 1, 1);
    assertThat(seen).isNotEmpty().allMatch(task -> task.inputBytes() == MB);
  }

  @Test
  void aReaderIsSentToItsOwnSiteAndThenToTheLeastBusy() {
    start(new EstimatedFinish(), 1, "west", "east", "east", "east");
    IntStream.range(0, 3)
        .forEach(
            i ->
                report(
                    i,
                    new Report.Has(
                        new Payload.Stored(
                            value(1, MB).id(), MB, new Payload.Holder("client " + i, "", i, 0)),
                        null,
                        0)));

    assertThat(book.locate("client 3", value(1, MB)))
        .extracting(Payload.Holder::port)
        .containsExactly(1, 2, 0);
    assertThat(book.locate("client 3", value(1, MB)))
        .extracting(Payload.Holder::port)
        .containsExactly(2, 1, 0);
    report(1, new Report.Evicted(value(1, MB).id()));
    step(new Event.Left(2));
    assertThat(book.locate("client 3", value(1, MB)))
        .extracting(Payload.Holder::port)
        .containsExactly(0);
  }

  @Test
  void anOrderWaitsForItsPlannedClientUntilItsPatienceIsUp() {
    start(new EstimatedFinish(), 1, "a", "b");
    follow(2, 1, 1, 1);
    publish(order(), order(), order());
    assertThat(counts()).containsExactly(0, 1);
    finish(1, 100);
    assertThat(ordinalsAt(1)).containsExactly(1);
    now += 5001;
    step(new Event.Tick());
    assertThat(ordinalsAt(0)).containsExactly(2);
  }

  @Test
  void whatAPlanDoesNotKnowIsPlacedAsEver() {
    start(new EstimatedFinish(), 1, "a", "b", "c");
    follow(3, 2, 2);
    OrderSpec first = order();
    OrderHeader other = new OrderHeader(order().id(), ROOT, "demo.Main.other()V", "");
    publish(
        first,
        new OrderSpec(other, 1, 2, Needs.NONE, false, 1, false, 0, null, List.of()),
        order());
    assertThat(counts()).containsExactly(1, 1, 1);
    assertThat(ordinalsAt(2)).containsExactly(0);
  }

  @Test
  void onAnotherNumberOfClientsTheSequencesAreSpreadAgain() {
    start(new EstimatedFinish(), 1, "a", "b", "c");
    follow(1, 0, 0, 0);
    publish(order(), order(), order());
    assertThat(counts()).containsExactly(1, 1, 1);
    step(new Event.Left(0));
    given.remove(0L);
    finish(1, 100);
    finish(2, 100);
    assertThat(counts()).containsExactlyInAnyOrder(0, 1);
  }

  @Test
  void aPlannedOrderWaitsForAClientThatHasYetToCountItsFirst() {
    start(new EstimatedFinish(), 0, "a", "b");
    follow(2, 1, 1);
    publish(order());
    report(1, new Report.Appetite(0, 0, 1, false));
    publish(order());
    assertThat(counts()).containsExactly(0, 1);

    finish(1, 100);
    assertThat(ordinalsAt(1)).containsExactly(1);
  }

  /** Each order is a sequence of its own, and waits 5 s for the client that is given for it. */
  private void follow(int clients, int... planned) {
    String procedure = Examples.order(ROOT, 0).header().procedureName();
    List<Itinerary.Sequence> sequences =
        IntStream.range(0, planned.length)
            .mapToObj(
                i ->
                    new Itinerary.Sequence(
                        planned[i],
                        1,
                        List.of(new Itinerary.Stop(ROOT.child(i), procedure, 5, true))))
            .toList();
    step(new Event.Planned(JOB.id(), new Itinerary(clients, sequences)));
  }

  private void start(Policy policy, int prefetch, String... sites) {
    book = new OrderBook(policy, prefetch);
    given.clear();
    assignedEver.clear();
    step(new Event.Joined(new Hello("run", RUN, 0, 0, JOB.id(), 0), "caller"));
    step(new Event.Submitted(JOB, 1, RUN));
    IntStream.range(0, sites.length)
        .forEach(i -> join(i, new Traits(sites[i], List.of(), 0, Long.MAX_VALUE, Long.MAX_VALUE)));
  }

  private void join(long client, Traits traits) {
    given.put(client, new ArrayList<>());
    step(new Event.Joined(new Hello("client " + client, client, 0, 1, null, 0), ""));
    report(client, new Report.Described(traits), new Report.Appetite(1, 1, 0, false));
  }

  private boolean finish(long client, long millis) {
    if (given.get(client).isEmpty()) {
      return false;
    }
    long epoch = given.get(client).removeFirst().epoch();
    int wanted = assignedEver.get(client) + (given.get(client).isEmpty() ? 1 : 0);
    report(
        client,
        new Report.Took(epoch, millis * 1_000_000),
        new Report.Finished(epoch, Examples.success(new Payload.Inline(new byte[1]))),
        new Report.Appetite(wanted, wanted, 0, false));
    return true;
  }

  private List<Integer> counts() {
    return new TreeMap<>(given).values().stream().map(List::size).toList();
  }

  private List<Integer> ordinalsAt(long client) {
    List<OrderId> ids = IntStream.range(0, published).mapToObj(ROOT::child).toList();
    return given.get(client).stream().map(assign -> ids.indexOf(assign.order().id())).toList();
  }

  private static Payload.Stored value(int number, long size) {
    return new Payload.Stored(DataId.of(new byte[number]), size);
  }

  private static Report has(int number) {
    return new Report.Has(value(number, MB), null, 0);
  }

  private OrderSpec order(Input... inputs) {
    return Examples.order(ROOT, published++, inputs);
  }

  private OrderSpec order(Needs needs) {
    return new OrderSpec(order().header(), 1, 2, needs, false, 1, false, 0, null, List.of());
  }

  private void publish(OrderSpec... orders) {
    report(
        RUN,
        Arrays.stream(orders).map(order -> new Report.Published(1, order)).toArray(Report[]::new));
  }

  private void report(long session, Report... reports) {
    step(new Event.Reported(session, List.of(reports)));
  }

  private void step(Event event) {
    for (Instruction instruction : book.step(event, now)) {
      if (instruction instanceof Instruction.Tell tell && tell.session() != RUN) {
        if (tell.command() instanceof Command.Assign assign) {
          given.get(tell.session()).add(assign);
          assignedEver.merge(tell.session(), 1, Integer::sum);
        } else if (tell.command() instanceof Command.Recall recall) {
          recalled.add(recall.epoch());
        }
      }
    }
  }
}
