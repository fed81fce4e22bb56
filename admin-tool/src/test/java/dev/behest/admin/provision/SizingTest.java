package dev.behest.admin.provision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Server;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizingTest {
  private final List<Sizing.Member> members = new ArrayList<>();
  private Sizing sizing = new Sizing(1, 10, 1, Duration.ofSeconds(60));
  private Instant now = Instant.EPOCH;

  /** Obeys it for that long, and returns the size of the pool. */
  private int after(int seconds, long ready, long unfinished) {
    for (int i = 0; i < seconds; i++) {
      now = now.plusSeconds(1);
      List<Server.Client> clients =
          members.stream().map(it -> it.client).filter(Objects::nonNull).toList();
      Sizing.Change change =
          sizing.decide(members, new Sizing.Load(clients, ready, unfinished), now);
      members.removeAll(change.surplus());
      IntStream.range(0, change.more()).forEach(_ -> members.add(new Sizing.Member("job")));
    }
    return members.size();
  }

  /** Has them all joined, each with four slots. */
  private void join(int busy) {
    Server.Client client =
        new Server.Client(
            "c", "", 1, 4, busy, true, busy, 0, 0, null, List.of(), null, null, List.of());
    members.forEach(member -> member.client = client);
  }

  @Test
  void growsByTheReadyOrdersOnceTheyHaveWaitedAndNotAgainWhileThoseAreQueued() {
    assertThat(after(1, 0, 0)).isOne();
    join(4);
    assertThat(after(3, 9, 13)).isOne();
    assertThat(after(1, 9, 13)).isEqualTo(4);
    assertThat(after(600, 9, 13)).isEqualTo(4);
    assertThat(after(1, 9000, 9004)).isEqualTo(10);
  }

  @Test
  void aLongChainDoesNotFillThePool() {
    after(1, 0, 0);
    join(1);
    assertThat(after(100, 0, 5000)).isOne();
    join(4);
    assertThat(after(100, 0, 5000)).isEqualTo(2);
  }

  @Test
  void shrinksAfterTheIdleTimeAndGivesUpQueuedJobsFirst() {
    after(1, 0, 0);
    join(4);
    assertThat(after(5, 100, 104)).isEqualTo(10);
    Sizing.Member joined = members.getFirst();
    assertThat(after(59, 0, 4)).isEqualTo(10);
    assertThat(after(1, 0, 4)).isOne();
    assertThat(members).containsExactly(joined);
    join(0);
    assertThat(after(600, 0, 0)).isOne();
  }

  @Test
  void anOrderThatNoClientCanRunKeepsOneAndNotAStreamOfThem() {
    sizing = new Sizing(0, 10, 4, Duration.ofSeconds(60));
    assertThat(after(100, 0, 0)).isZero();
    assertThat(after(5, 8, 8)).isEqualTo(2);
    join(0);
    assertThat(after(600, 8, 8)).isOne();
    assertThat(members.getFirst().client).isNotNull();
    assertThat(after(1, 0, 0)).isZero();
  }
}
