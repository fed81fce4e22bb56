package dev.behest.client.values;

import static dev.behest.client.values.Trips.CODEC;
import static dev.behest.client.values.Trips.copy;
import static dev.behest.client.values.Trips.inOut;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the codec with plain Java on seeded graphs, full of sharing and cycles. */
class RandomGraphsTest {
  private static final int SEEDS = 500;

  static final class Cell {
    final int id;
    Object held;

    Cell(int id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Cell cell && cell.id == id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  record Pair(Object left, Object right) {}

  @Test
  void aCopyHasTheSameShapeAndTheSameBytes() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Object[] graph = graph(seed);
      Object[] copied = copy(graph);
      assertThat(describe(copied)).as("seed %d", seed).isEqualTo(describe(graph));
      assertThat(CODEC.encode(copied, "it"))
          .as("seed %d", seed)
          .isEqualTo(CODEC.encode(graph, "it"));
    }
  }

  @Test
  void anUpdateInPlaceDoesWhatThePlainCallDoes() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Object[] plain = graph(seed);
      Object[] travelled = graph(seed);
      // The aliases that a caller may hold, to objects that may be unlinked.
      Object[] plainAliases = reachable(plain).toArray();
      Object[] travelledAliases = reachable(travelled).toArray();
      int changes = ~seed;
      mutate(reachable(plain), new Random(changes));
      inOut(travelled, it -> mutate(reachable(it), new Random(changes)));
      assertThat(describe(travelledAliases)).as("seed %d", seed).isEqualTo(describe(plainAliases));
    }
  }

  private static Object[] graph(int seed) {
    Random random = new Random(seed);
    List<Object> pool = new ArrayList<>(List.of(new Cell(0)));
    for (int round = 0; round < 4; round++) {
      mutate(pool, random);
    }
    return new Object[] {pick(pool, random), pick(pool, random), pool.getFirst()};
  }

  @SuppressWarnings("unchecked")
  private static void mutate(List<Object> pool, Random random) {
    for (int step = random.nextInt(40); step > 0; step--) {
      if (random.nextInt(4) == 0) {
        pool.add(make(pool, random));
      }
      Object value = random.nextInt(8) == 0 ? "s" + random.nextInt(3) : pick(pool, random);
      switch (pick(pool, random)) {
        case Cell cell -> cell.held = value;
        case Object[] array -> array[random.nextInt(array.length)] = value;
        case int[] array -> array[0]++;
        case ArrayList<?> list when list.size() > 2 -> list.removeFirst();
        case ArrayList<?> list -> ((List<Object>) list).add(value);
        case Map<?, ?> map ->
            ((Map<Object, Object>) map)
                .put(value instanceof Cell ? value : random.nextInt(40), pick(pool, random));
        case Set<?> set when value instanceof Cell -> ((Set<Object>) set).add(value);
        default -> {}
      }
    }
  }

  private static Object make(List<Object> pool, Random random) {
    return switch (random.nextInt(10)) {
      case 0 -> new Object[2];
      case 1 -> new int[1];
      case 2 -> new ArrayList<>();
      case 3 -> new HashMap<>(random.nextInt(70));
      case 4 -> new LinkedHashMap<>();
      case 5 -> new HashSet<>(random.nextInt(70));
      case 6 -> new Pair(pick(pool, random), pick(pool, random));
      case 7 -> List.of(pick(pool, random), pick(pool, random));
      default -> new Cell(random.nextInt());
    };
  }

  private static Object pick(List<Object> pool, Random random) {
    return pool.get(random.nextInt(pool.size()));
  }

  private static List<Object> children(Object value) {
    return switch (value) {
      case Cell cell -> Arrays.asList(cell.id, cell.held);
      case Pair pair -> List.of(pair.left(), pair.right());
      case Object[] array -> Arrays.asList(array);
      case int[] array -> List.of(array[0]);
      case Map<?, ?> map -> Stream.concat(map.keySet().stream(), map.values().stream()).toList();
      default -> new ArrayList<>((Collection<?>) value);
    };
  }

  private static List<Object> reachable(Object root) {
    List<Object> found = new ArrayList<>(List.of(root));
    for (int i = 0; i < found.size(); i++) {
      for (Object child : children(found.get(i))) {
        if (!References.isScalar(child) && indexOf(child, found) < 0) {
          found.add(child);
        }
      }
    }
    return found;
  }

  /** One line for each object, with references as line numbers. */
  private static List<String> describe(Object root) {
    List<Object> all = reachable(root);
    List<String> lines = new ArrayList<>();
    for (Object value : all) {
      lines.add(
          value.getClass().getSimpleName()
              + children(value).stream()
                  .map(child -> References.isScalar(child) ? child : "#" + indexOf(child, all))
                  .toList());
    }
    return lines;
  }

  @SuppressWarnings("ReferenceEquality")
  private static int indexOf(Object value, List<Object> all) {
    return IntStream.range(0, all.size()).filter(i -> all.get(i) == value).findFirst().orElse(-1);
  }
}
