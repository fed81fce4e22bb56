package dev.behest.client.values;

import static dev.behest.client.values.Trips.CODEC;
import static dev.behest.client.values.Trips.copy;
import static dev.behest.client.values.Trips.inOut;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("serial")
class CrowdedTablesTest {
  record Point(int x, int y) {}

  record Board(String name, Map<Object, Integer> cells) {}

  static final class Counts extends HashMap<Long, Integer> {}

  static final class Seen extends HashSet<Long> {}

  static List<BiFunction<Integer, Integer, Object>> aGridKeepsItsOrder() {
    return List.of(Point::new, List::of, CrowdedTablesTest::packed);
  }

  @ParameterizedTest
  @MethodSource
  void aGridKeepsItsOrder(BiFunction<Integer, Integer, Object> key) {
    Map<Object, Integer> cells = new HashMap<>();
    for (int i = 0; i < 400 * 400; i++) {
      cells.put(key.apply(i / 400, i % 400), i);
    }
    Board arrived = copy(new Board("grid", cells));
    assertThat(arrived.name()).isEqualTo("grid");
    assertSameOrder(arrived.cells().entrySet(), cells.entrySet());
    assertThat(cells.equals(arrived.cells())).as("every key is found").isTrue();

    List<Object> before = new ArrayList<>(cells.keySet());
    inOut(cells, it -> it.replaceAll((_, value) -> -value));
    assertSameOrder(cells.keySet(), before);
    assertThat(cells.get(key.apply(1, 2))).isEqualTo(-402);
  }

  static List<Supplier<Map<Long, Integer>>> laterChangesToAMapLandAsInPlainJava() {
    return List.of(HashMap::new, () -> new HashMap<>(2, 6f), Counts::new, ConcurrentHashMap::new);
  }

  @ParameterizedTest
  @MethodSource
  void laterChangesToAMapLandAsInPlainJava(Supplier<Map<Long, Integer>> empty) {
    for (int seed = 0; seed < 20; seed++) {
      Map<Long, Integer> plain = empty.get();
      Map<Long, Integer> copied = empty.get();
      Map<Long, Integer> updated = empty.get();
      Set<Long> view = updated.keySet();
      // From the first crowd on: until then the tables are filled, which the other tests cover.
      List.of(plain, copied, updated).forEach(CrowdedTablesTest::crowd);
      for (int step = 0; step < 25; step++) {
        int changes = 100 * seed + step;
        change(plain, changes);
        copied = copy(copied);
        change(copied, changes);
        inOut(updated, it -> change(it, changes));
        assertSameOrder(copied.entrySet(), plain.entrySet());
        assertSameOrder(updated.entrySet(), plain.entrySet());
        assertSameOrder(view, plain.keySet());
      }
    }
  }

  static List<Supplier<Set<Long>>> laterChangesToASetLandAsInPlainJava() {
    return List.of(
        HashSet::new,
        () -> new HashSet<>(2, 6f),
        Seen::new,
        ConcurrentHashMap::newKeySet,
        () -> Collections.newSetFromMap(new HashMap<>()));
  }

  @ParameterizedTest
  @MethodSource
  void laterChangesToASetLandAsInPlainJava(Supplier<Set<Long>> empty) {
    Set<Long> plain = grid(empty.get());
    Set<Long> copied = grid(empty.get());
    Set<Long> updated = grid(empty.get());
    for (int step = 0; step < 30; step++) {
      int changes = step;
      change(plain, changes);
      copied = copy(copied);
      change(copied, changes);
      inOut(updated, it -> change(it, changes));
      assertSameOrder(copied, plain);
      assertSameOrder(updated, plain);
    }
  }

  @Test
  void aLongListInASmallTableStaysAList() {
    Set<Long> plain = new HashSet<>();
    for (int i = 0; i < 10; i++) {
      plain.add(packed(i, i));
    }
    Set<Long> copied = copy(plain);
    assertSameOrder(copied, plain);
    assertSameOrder(grid(copied), grid(plain));
  }

  @Test
  void keysThatHashByIdentityAreStillFound() {
    Set<Object> mixed = new HashSet<>(grid(new HashSet<>()));
    for (int i = 0; i < 100; i++) {
      mixed.add(new Object());
    }
    Set<Object> arrived = copy(mixed);
    assertThat(arrived).hasSize(1700).allMatch(arrived::contains);
  }

  @Test
  void aJvmThatWasNotOpenedRefusesWhatItCannotKeep(@TempDir Path directory) throws Exception {
    Path fromOpenJvm = directory.resolve("grid");
    Files.write(fromOpenJvm, CODEC.encode(grid(new HashSet<>()), "it"));
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            NotOpened.class.getName(),
            fromOpenJvm.toString());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output.lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("HashSet", "keys collide"),
            line -> assertThat(line).contains("HashSet", "keys collide"),
            line -> assertThat(line).contains("SplittableRandom", "Pass a seed"),
            line -> assertThat(line).isEqualTo("{1=2}"),
            line -> assertThat(line).isEqualTo("1600"));
  }

  static final class NotOpened {
    public static void main(String[] args) throws Exception {
      byte[] fromOpenJvm = Files.readAllBytes(Path.of(args[0]));
      print(() -> CODEC.decode(fromOpenJvm));
      print(() -> copy(grid(new HashSet<>())));
      print(() -> copy(new SplittableRandom(1)));
      print(() -> copy(new HashMap<>(Map.of(1, 2))));
      print(() -> copy(grid(new LinkedHashSet<>())).size());
    }

    private static void print(Supplier<Object> trip) {
      try {
        System.out.println(trip.get());
      } catch (CannotTravelException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  private static long packed(int x, int y) {
    return ((long) x << 32) | y;
  }

  private static Set<Long> grid(Set<Long> set) {
    for (int i = 0; i < 1600; i++) {
      set.add(packed(i / 40, i % 40));
    }
    return set;
  }

  private static void crowd(Map<Long, Integer> map) {
    for (int i = 0; i < 12; i++) {
      map.put(packed(100 + i, 100 + i), i);
    }
  }

  private static void change(Map<Long, Integer> map, int seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 60; i++) {
      long key = packed(random.nextInt(40), random.nextInt(40));
      switch (random.nextInt(3)) {
        case 0 -> map.put(key, i);
        case 1 -> map.merge(key, 1, Integer::sum);
        default -> map.remove(key);
      }
    }
    // An iterator's removal leaves a tree's root away from the front of its bin.
    map.keySet().removeIf(key -> key < packed(100, 0) && random.nextInt(30) == 0);
  }

  private static void change(Set<Long> set, int seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 300; i++) {
      long key = packed(random.nextInt(100), random.nextInt(100));
      if (!set.remove(key)) {
        set.add(key);
      }
    }
    set.removeIf(_ -> random.nextInt(50) == 0);
  }

  private static void assertSameOrder(Collection<?> actual, Collection<?> expected) {
    assertThat(actual.size()).isEqualTo(expected.size());
    assertThat(new ArrayList<Object>(actual)).isEqualTo(new ArrayList<Object>(expected));
  }
}
