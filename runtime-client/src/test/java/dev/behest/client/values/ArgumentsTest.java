package dev.behest.client.values;

import static dev.behest.client.values.Trips.CODEC;
import static dev.behest.client.values.Trips.copy;
import static dev.behest.client.values.Trips.inOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.Data;
import dev.behest.hook.Boxes;
import dev.behest.hook.Unready;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ArgumentsTest {
  private static final class Pending implements Unready {
    private final Supplier<Object> result;
    private Object current = this;

    Pending(Supplier<Object> result) {
      this.result = result;
    }

    @Override
    public Object await() {
      if (current instanceof Pending) {
        current = result.get();
      }
      return current;
    }

    @Override
    public boolean isBound() {
      return false;
    }

    @Override
    public Object current() {
      return current;
    }
  }

  private static Captured capture(Object... arguments) {
    return CODEC.capture(
        arguments, Collections.nCopies(arguments.length, "p"), new boolean[arguments.length]);
  }

  @Test
  void argumentsThatShareMemoryStillDo() {
    int[] row = {1};
    Captured captured = capture(new int[][] {row}, "text", row, new Pending(() -> 1));
    assertThat(captured.part(1)).isNull();
    assertThat(captured.part(3)).isNull();
    assertThat(captured.holes()).isEmpty();
    byte[][] parts = {captured.part(0), null, captured.part(2), CODEC.encode(5, "it")};
    Object[] values = CODEC.open(parts, new Object[0], new boolean[4]).values();
    assertThat(values[2]).isSameAs(((int[][]) values[0])[0]).isNotSameAs(row).isEqualTo(row);
    assertThat(values[1]).isNull();
    assertThat(values[3]).isEqualTo(5);
  }

  @Test
  void aPartDoesNotDependOnItsNeighbours() {
    Object table = new HashMap<>(Map.of("k", new double[][] {{1, 2}}, "day", DayOfWeek.MONDAY));
    Object other = new HashMap<>(Map.of("k", new double[][] {{3}}, "day", DayOfWeek.MONDAY));
    assertThat(capture(1, other, table).part(2))
        .isEqualTo(capture(table, 2).part(0))
        .isEqualTo(CODEC.encode(table, "it"));
  }

  @Test
  void captureLeavesHolesAndNeverWaits() {
    Pending pending = new Pending(() -> "never");
    Pending handedOut = new Pending(() -> new int[] {1});
    ((int[]) handedOut.await())[0] = 2;
    Captured captured =
        capture(List.of(Data.of(pending), Data.of(handedOut), Data.empty()), Data.of(pending));
    assertThat(captured.holes()).containsExactly(pending);
    assertThat(pending.current()).isSameAs(pending);
    byte[][] parts = {captured.part(0), captured.part(1)};
    Object[] values = CODEC.open(parts, new Object[] {"late"}, new boolean[2]).values();
    List<?> boxes = (List<?>) values[0];
    assertThat(boxes.get(0)).hasToString("Data[late]");
    assertThat(((Data<?>) boxes.get(1)).get()).isEqualTo(new int[] {2});
    assertThat(boxes.get(2)).hasToString("Data.empty");
    assertThat(values[1]).hasToString("Data[late]");
  }

  @Test
  void encodeAndChangesWaitAndPassFailuresOn() {
    assertThat(Boxes.content(copy(Data.of(new Pending(() -> 4))))).isEqualTo(4);
    Data<Object> box = inOut(Data.empty(), it -> it.set(new Pending(() -> 5)));
    assertThat(Boxes.content(box)).isEqualTo(5);

    RuntimeException failure = new IllegalStateException("failed");
    Pending failing =
        new Pending(
            () -> {
              throw failure;
            });
    assertThatThrownBy(() -> copy(List.of(Data.of(failing)))).isSameAs(failure);
    assertThatThrownBy(() -> inOut(box, it -> it.set(failing))).isSameAs(failure);
  }

  @Test
  void anInOutBoxKeepsItsHoleUnlessTheValueChanged() {
    Pending first = new Pending(() -> "never");
    Data<?>[] boxes = {Data.of(first), Data.of(new Pending(() -> "never"))};
    boolean[] inOut = {true};
    Captured captured = CODEC.capture(new Object[] {boxes}, List.of("p"), inOut);
    int[][] holeValues = {{1}, {2}};
    Opened opened = CODEC.open(new byte[][] {captured.part(0)}, holeValues, inOut);
    holeValues[1][0] = 3;
    captured.apply(opened.changes(Naming.PLAIN), Path::of);
    assertThat(Boxes.content(boxes[0])).isSameAs(first);
    assertThat(Boxes.content(boxes[1])).isEqualTo(new int[] {3});
  }

  @Test
  void anInOutArgumentMayLieInsideAnEarlierOne() {
    int[] row = {1};
    int[][] table = {row, {5}};
    boolean[] inOut = {false, true};
    Captured captured = CODEC.capture(new Object[] {table, row}, List.of("a", "b"), inOut);
    Opened opened =
        CODEC.open(new byte[][] {captured.part(0), captured.part(1)}, new Object[0], inOut);
    ((int[]) opened.values()[1])[0] = 2;
    ((int[][]) opened.values()[0])[1][0] = 6;
    captured.apply(opened.changes(Naming.PLAIN), Path::of);
    assertThat(table).isDeepEqualTo(new int[][] {{2}, {5}});
  }
}
