package dev.behest.client.values;

import static dev.behest.client.values.Trips.CODEC;
import static dev.behest.client.values.Trips.copy;
import static dev.behest.client.values.Trips.inOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"JdkObsolete", "JavaUtilDate"})
class JdkValuesTest {
  static List<Object> valuesOfTheSameClass() {
    ZonedDateTime repeatedHour = ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Warsaw]");
    return List.of(
        true,
        (byte) -1,
        (short) -2,
        '\uD800',
        Integer.MIN_VALUE,
        Long.MIN_VALUE,
        -0f,
        Double.NaN,
        "",
        "naïve",
        "数据 \uD800 lone \uDC00",
        int.class,
        String[].class,
        TimeUnit.DAYS,
        new UUID(1, 2),
        URI.create("file:/a%20b"),
        Locale.CANADA_FRENCH,
        StandardCharsets.UTF_16LE,
        Currency.getInstance("PLN"),
        new BigDecimal("1.10"),
        new BigDecimal("0.00"),
        new BigDecimal("-1e-400"),
        BigInteger.TWO.pow(200).negate(),
        BigInteger.ZERO,
        repeatedHour,
        repeatedHour.toOffsetDateTime(),
        repeatedHour.getZone(),
        repeatedHour.getOffset(),
        Instant.MIN,
        Instant.MAX,
        LocalDate.MIN,
        LocalTime.MAX,
        LocalDateTime.MAX,
        Duration.ofNanos(-1),
        Period.of(-1, 2, -3),
        Year.of(-5),
        YearMonth.of(-5, 2),
        MonthDay.of(2, 29),
        new Date(5),
        GregorianCalendar.from(repeatedHour),
        Optional.of(-0.0),
        Optional.empty(),
        OptionalInt.of(1),
        OptionalLong.empty(),
        OptionalDouble.of(2),
        BitSet.valueOf(new long[] {5, 0, 9}),
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        Set.of(1, 2, 3),
        Map.of("a", 1, "b", 2),
        Stream.of(1, null).toList(),
        Arrays.asList(1, null),
        Collections.emptyList(),
        Collections.singletonMap(1, 2),
        Collections.nCopies(3, "x"),
        Collections.unmodifiableList(new ArrayList<>(List.of(1, 2))),
        Collections.unmodifiableMap(new HashMap<>(Map.of(1, 2))).entrySet(),
        Collections.synchronizedList(new ArrayList<>(List.of(1))),
        Collections.synchronizedMap(new TreeMap<>(Map.of(1, 2))),
        new LinkedList<>(List.of(1, 2)),
        new Vector<>(List.of(1, 2)),
        new CopyOnWriteArrayList<>(List.of(1)),
        new ConcurrentSkipListMap<>(Map.of(1, 2)),
        new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)),
        new EnumMap<>(DayOfWeek.class),
        EnumSet.of(DayOfWeek.FRIDAY),
        new TreeMap<>(Map.of(1, 2, 3, 4)).headMap(2));
  }

  @ParameterizedTest
  @MethodSource
  void valuesOfTheSameClass(Object value) {
    byte[] bytes = CODEC.encode(value, "it");
    assertThat(CODEC.decode(bytes)).isEqualTo(value).hasSameClassAs(value);
    assertThat(CODEC.encode(value, "it")).isEqualTo(bytes);
  }

  static List<Object> viewsAreEqualAndInOrder() {
    Map<String, Integer> map = new HashMap<>(Map.of("k", 1, "l", 2, "m", 3));
    return List.of(
        new ArrayList<>(List.of(1, 2, 3)).subList(1, 3),
        List.of(1, 2, 3).subList(0, 2),
        new ArrayList<>(List.of(1, 2, 3)).reversed(),
        map.keySet(),
        map.entrySet(),
        new TreeMap<>(map).descendingKeySet(),
        new LinkedHashMap<>(map).reversed(),
        Map.of(1, 2).keySet(),
        Map.entry(1, 2));
  }

  @ParameterizedTest
  @MethodSource
  void viewsAreEqualAndInOrder(Object view) {
    assertThat(copy(copy(view))).isEqualTo(view).hasToString(view.toString());
  }

  @Test
  void primitiveArraysKeepEveryBit() {
    Object[] arrays = {
      new boolean[] {true, false},
      new byte[] {-1},
      new short[] {-2},
      new char[] {'\uD800'},
      new int[] {3, -4},
      new long[] {Long.MIN_VALUE},
      new float[] {-0f},
      new double[][] {{1.5}, {}, null}
    };
    assertThat(Arrays.deepEquals(copy(arrays), arrays)).isTrue();
    long oddNan = 0x7FF8_0000_0000_0123L;
    double[] nan = {Double.longBitsToDouble(oddNan)};
    assertThat(Double.doubleToRawLongBits(copy(nan)[0])).isEqualTo(oddNan);
  }

  @Test
  void restrictionsAreKept() {
    assertThatThrownBy(() -> copy(List.of(1)).contains(null))
        .isInstanceOf(NullPointerException.class);
    assertThat(copy(Stream.of(1).toList()).contains(null)).isFalse();
    assertThat(copy(List.of(1, 2, 3).subList(0, 2))).isUnmodifiable();
    assertThat(copy(Collections.unmodifiableSet(new HashSet<>(Set.of(1))))).isUnmodifiable();
    assertThatThrownBy(() -> copy(new HashMap<>(Map.of(1, 2)).values()).add(3))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void hashTablesKeepTheirOrderNowAndAsTheyGrow() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      int capacity = random.nextInt(1 << random.nextInt(10));
      List<Map<Integer, Integer>> maps =
          List.of(new HashMap<>(capacity), new HashMap<>(capacity, 2f), new Hashtable<>(capacity));
      Set<Integer> set = new HashSet<>(capacity);
      Map<Integer, Integer> concurrent = new ConcurrentHashMap<>(capacity);
      int kept = 1 + random.nextInt(4);
      for (int key : random.ints(random.nextInt(60)).toArray()) {
        maps.forEach(map -> map.put(key, 0));
        set.add(key);
        concurrent.put(key, 0);
      }
      set.removeIf(key -> key % kept != 0);
      assertThat(copy(concurrent)).hasToString(concurrent.toString());
      Set<Integer> setCopy = copy(set);
      List<Integer> more = random.ints(random.nextInt(20)).boxed().toList();
      set.addAll(more);
      setCopy.addAll(more);
      assertThat(setCopy).containsExactlyElementsOf(set);
      for (Map<Integer, Integer> map : maps) {
        map.keySet().removeIf(key -> key % kept != 0);
        Map<Integer, Integer> mapCopy = copy(map);
        more.forEach(key -> map.put(key, 1));
        more.forEach(key -> mapCopy.put(key, 1));
        assertThat(mapCopy).as("round %d, %s", round, map.getClass()).hasToString(map.toString());
      }
    }
  }

  @Test
  void aMapBuiltByMergeKeepsItsOrderAtEverySize() {
    List<Map<String, Integer>> maps =
        List.of(new HashMap<>(), new HashMap<>(0), new ConcurrentHashMap<>(), new Hashtable<>());
    for (Map<String, Integer> counts : maps) {
      Map<String, Integer> updated = copy(counts);
      for (int i = 0; i < 110; i++) {
        String word = Integer.toString(i * 7919, 36);
        counts.merge(word, 1, Integer::sum);
        assertThat(copy(counts)).hasToString(counts.toString());
        assertThat(inOut(updated, it -> it.merge(word, 1, Integer::sum)))
            .hasToString(counts.toString());
      }
    }
  }

  @Test
  void aSplittableRandomGoesOnWhereItWas() {
    SplittableRandom plain = new SplittableRandom(7).split();
    SplittableRandom travelling = new SplittableRandom(7).split();
    assertThat(copy(travelling).split().nextLong()).isEqualTo(plain.split().nextLong());
    inOut(travelling, it -> it.split().nextLong());
    assertThat(travelling.longs(3).toArray()).isEqualTo(plain.longs(3).toArray());
  }

  @Test
  void accessOrderAndComparatorsAreKept() {
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    recent.put("a", 1);
    recent.put("b", 2);
    Map<String, Integer> recentCopy = copy(recent);
    assertThat(recentCopy.get("a")).isEqualTo(1);
    assertThat(recentCopy.keySet()).containsExactly("b", "a");

    PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.reverseOrder());
    queue.addAll(List.of(1, 5, 3));
    assertThat(copy(queue)).containsExactlyElementsOf(queue);
    assertThat(copy(queue).comparator()).isSameAs(Comparator.reverseOrder());

    Map<String, Integer> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    names.put("Ab", 1);
    assertThat(copy(names).get("aB")).isEqualTo(1);
  }

  @Test
  void hiddenStateIsKept() {
    Random random = new Random(42);
    var _ = random.nextGaussian();
    Random randomCopy = copy(random);
    assertThat(randomCopy.nextGaussian()).isEqualTo(random.nextGaussian());
    assertThat(randomCopy.nextLong()).isEqualTo(random.nextLong());
    assertThat(copy(new AtomicLong(5)).get()).isEqualTo(5);
    assertThat(copy(new AtomicReference<>("x")).get()).isEqualTo("x");
    assertThat(copy(new StringBuilder("a\uD800")).append('b')).hasToString("a\uD800b");
    assertThat(copy(Pattern.compile("a+", Pattern.CASE_INSENSITIVE)).matcher("aA")).matches();
    assertThat(copy(new ArrayDeque<>(List.of(1, 2)))).containsExactly(1, 2);
  }
}
