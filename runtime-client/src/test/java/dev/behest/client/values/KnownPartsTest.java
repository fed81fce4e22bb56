package dev.behest.client.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KnownPartsTest {
  static final class Table {
    final double[][] rows = new double[20][100];
    final short[] codes = new short[10];
    final List<Object> labels = new ArrayList<>(List.of("a", 1.0));
    final Map<String, int[]> index = new HashMap<>(Map.of("k", new int[1]));
    double scale;
  }

  private final Codec codec = new Codec(getClass().getClassLoader());
  private final Recall recall = new Recall(new KnownParts(), null, null, true);

  static Stream<Named<Consumer<Table>>> changes() {
    return Stream.of(
        Named.of("an element", table -> table.rows[19][99] = 1),
        Named.of("the sign of a zero", table -> table.rows[0][0] = -0.0),
        Named.of("a row for its equal", table -> table.rows[1] = table.rows[0]),
        Named.of("a short", table -> table.codes[9] = 1),
        Named.of("a field", table -> table.scale = -0.0),
        Named.of("a list's size", table -> table.labels.add(null)),
        Named.of("a box's class", table -> table.labels.set(1, 1f)),
        Named.of("a map's value", table -> table.index.get("k")[0]++));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aPartIsReusedUntilAnythingInItChanges(Consumer<Table> change) {
    Table table = new Table();
    byte[] first = capture(recall, table).part(0);
    assertThat(capture(recall, table).part(0)).isSameAs(first);
    change.accept(table);
    assertThat(capture(recall, table).part(0))
        .isNotEqualTo(first)
        .isEqualTo(capture(null, table).part(0));
  }

  @Test
  void aKnownPartStillSharesMemoryWithOtherArguments() {
    Table table = new Table();
    capture(recall, table);
    for (Object[] arguments :
        List.of(
            new Object[] {table, table.rows},
            new Object[] {table.rows[3], table},
            new Object[] {table, table})) {
      Captured known = capture(recall, arguments);
      Captured fresh = capture(null, arguments);
      assertThat(known.part(0)).isEqualTo(fresh.part(0));
      assertThat(known.part(1)).isEqualTo(fresh.part(1));
    }
  }

  private Captured capture(Recall with, Object... arguments) {
    return codec.capture(arguments, List.of("a", "b"), new boolean[arguments.length], with);
  }
}
