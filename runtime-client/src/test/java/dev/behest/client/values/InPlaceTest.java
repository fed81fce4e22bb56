package dev.behest.client.values;

import static dev.behest.client.values.Trips.copy;
import static dev.behest.client.values.Trips.inOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.text.DecimalFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "serial"})
class InPlaceTest {
  static final class History extends LinkedList<Integer> {}

  @Test
  void movedAndUnlinkedObjectsAreTheCallersOwn() {
    int[] a = {1};
    int[] b = {2};
    int[] c = {3};
    int[][] rows = {a, b, c};
    inOut(
        rows,
        it -> {
          int[] first = it[0];
          it[0] = it[1];
          it[1] = first;
          it[2][0] = 30;
          it[2] = new int[] {4};
        });
    assertThat(rows[0]).isSameAs(b);
    assertThat(rows[1]).isSameAs(a);
    assertThat(rows[2]).containsExactly(4);
    assertThat(c).containsExactly(30);
  }

  static List<Collection<Integer>> collections() {
    return List.of(
        new ArrayList<>(),
        new LinkedList<>(),
        new History(),
        new Stack<>(),
        new ArrayDeque<>(),
        new HashSet<>(),
        new LinkedHashSet<>(),
        new TreeSet<>(),
        new PriorityQueue<>(),
        new CopyOnWriteArrayList<>(),
        new ConcurrentLinkedQueue<>(),
        new ArrayBlockingQueue<>(500),
        new LinkedBlockingQueue<>(),
        ConcurrentHashMap.newKeySet(),
        Collections.synchronizedList(new ArrayList<>()),
        Collections.newSetFromMap(new HashMap<>()));
  }

  @ParameterizedTest
  @MethodSource
  void collections(Collection<Integer> collection) {
    collection.addAll(List.of(33, 1, 17));
    Consumer<Collection<Integer>> procedure =
        it -> {
          it.remove(1);
          it.addAll(List.of(2, 64));
        };
    Collection<Integer> expected = copy(collection);
    procedure.accept(expected);
    assertThat(inOut(collection, procedure)).hasSize(4).containsExactlyElementsOf(expected);
  }

  static List<Map<Integer, int[]>> maps() {
    return List.of(
        new HashMap<>(),
        new LinkedHashMap<>(4, 1, true),
        new TreeMap<>(),
        new Hashtable<>(),
        new ConcurrentHashMap<>(),
        new ConcurrentSkipListMap<>());
  }

  @ParameterizedTest
  @MethodSource
  void maps(Map<Integer, int[]> map) {
    int[] value = {1};
    map.put(17, value);
    map.put(2, value);
    Set<Integer> keys = map.keySet();
    Consumer<Map<Integer, int[]>> procedure =
        it -> {
          it.put(1, it.get(17));
          it.remove(2)[0]++;
          IntStream.range(100, 200).forEach(key -> it.put(key, new int[0]));
          it.keySet().removeIf(key -> key > 100);
        };
    Map<Integer, int[]> expected = copy(map);
    procedure.accept(expected);
    inOut(map, procedure);
    assertThat(keys).hasSize(3).containsExactlyElementsOf(expected.keySet());
    assertThat(map.get(1)).isSameAs(value).containsExactly(2);
  }

  @Test
  void theJdksOtherMutableObjects() {
    assertThat(inOut(new StringBuilder("a"), it -> it.append("é数"))).hasToString("aé数");
    assertThat(inOut(new BitSet(256), it -> it.set(200))).hasToString("{200}");
    assertThat(inOut(new AtomicInteger(1), AtomicInteger::incrementAndGet)).hasValue(2);
    assertThat(inOut(new AtomicIntegerArray(2), it -> it.set(1, 3))).containsExactly(0, 3);
    assertThat(inOut(new AtomicReference<>("a"), it -> it.set("b"))).hasValue("b");
    assertThat(inOut(new LongAdder(), it -> it.add(4)).sum()).isEqualTo(4);
    assertThat(inOut(new Date(1), it -> it.setTime(2)).getTime()).isEqualTo(2);
    assertThat(inOut(EnumSet.of(TimeUnit.DAYS), it -> it.add(TimeUnit.HOURS)))
        .containsExactly(TimeUnit.HOURS, TimeUnit.DAYS);
    assertThat(inOut(new Random(1), Random::nextInt).nextInt())
        .isEqualTo(new Random(1).ints(2).toArray()[1]);
  }

  @Test
  void unchangedObjectsAreLeftAlone() {
    int[] counter = {0};
    List<Object> list = new ArrayList<>(List.of(counter, List.of(1), new Random(1)));
    list.addAll(JdkValuesTest.valuesOfTheSameClass());
    list.removeIf(value -> value.getClass().getName().endsWith("EntrySet")); // A view.
    Iterator<Object> iterating = list.iterator();
    inOut(list, it -> ((int[]) it.getFirst())[0]++);
    assertThat(iterating.next()).isSameAs(counter);
    assertThat(counter).containsExactly(1);
  }

  @Test
  void aLoopGoesOnWhenOnlyElementsOrValuesAreReplaced() {
    List<Integer> numbers = List.of(1, 2, 3);
    for (List<Integer> list : List.of(new ArrayList<>(numbers), new LinkedList<>(numbers))) {
      List<Integer> seen = new ArrayList<>();
      for (int element : list) {
        seen.add(element);
        inOut(list, it -> it.set(2, it.get(2) * 10));
      }
      assertThat(seen).containsExactly(1, 2, 300);
    }
    Map<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2));
    for (Map<String, Integer> map :
        List.of(new HashMap<>(counts), new LinkedHashMap<>(counts), new TreeMap<>(counts))) {
      for (String key : map.keySet()) {
        inOut(map, it -> it.put(key, it.get(key) * 10));
      }
      assertThat(map).isEqualTo(Map.of("a", 10, "b", 20));
    }
  }

  @Test
  void aViewWritesThroughOrIsRefused() {
    String[] array = {"b", "a"};
    inOut(Arrays.asList(array), Collections::sort);
    assertThat(array).containsExactly("a", "b");
    TreeMap<Integer, Integer> map = new TreeMap<>(Map.of(1, 1, 5, 5));
    inOut(map.headMap(3), Map::clear);
    assertThat(map).containsOnlyKeys(5);
    for (Collection<?> view :
        List.of(
            new ArrayList<>(List.of(1, 2)).subList(0, 1),
            map.keySet(),
            new TreeSet<>(Set.of(1)).headSet(2))) {
      assertThatThrownBy(() -> inOut(view, Collection::clear))
          .isInstanceOf(CannotTravelException.class)
          .hasMessageContainingAll("parameter p", "view");
    }
  }

  @Test
  void aChangeThatCannotBeMadeInPlaceIsRefused() {
    Object[] holder = {new DecimalFormat("0")};
    assertThatThrownBy(() -> inOut(holder, it -> ((DecimalFormat) it[0]).setMultiplier(2)))
        .isInstanceOf(CannotTravelException.class)
        .hasMessageContainingAll("[0]", "DecimalFormat", "in place");
  }
}
