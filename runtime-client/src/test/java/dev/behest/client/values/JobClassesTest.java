package dev.behest.client.values;

import static dev.behest.client.values.Trips.CODEC;
import static dev.behest.client.values.Trips.copy;
import static dev.behest.client.values.Trips.inOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.Socket;
import java.net.URI;
import java.nio.file.FileSystems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"serial", "ArrayRecordComponent"})
class JobClassesTest {
  static class Base {
    private final int count;

    Base(int count) {
      this.count = count;
    }
  }

  @SuppressWarnings("HidingField")
  static final class Derived extends Base {
    static int constructed;
    final int count;
    transient String note = "set";

    Derived(int count) {
      super(count + 1);
      this.count = count;
      constructed++;
    }
  }

  static final class Link {
    final int id;
    Object next;

    Link(int id, Object next) {
      this.id = id;
      this.next = next;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Link link && link.id == id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  static final class Outer {
    int size = 3;

    final class Inner {
      int size() {
        return size;
      }
    }
  }

  enum Sign {
    MINUS {
      @Override
      int of(int x) {
        return -x;
      }
    };

    abstract int of(int x);
  }

  sealed interface Shape {}

  record Circle(double radius, String name) implements Shape {}

  record Pair(Shape left, Shape right) implements Shape {}

  record Box(Object content) {}

  record Guarded(double[][] rows) {
    Guarded {
      rows = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
  }

  record Doubled(int value) {
    Doubled {
      value *= 2;
    }
  }

  record Frozen(List<Object> items) {
    Frozen {
      items = new ArrayList<>(items);
    }
  }

  static final class Counting extends HashMap<Integer, String> {
    int puts;

    Counting() {
      super(1024);
    }

    @Override
    public String put(Integer key, String value) {
      puts++;
      return super.put(key, value);
    }
  }

  /** Keeps its state as a library's collection does. */
  static final class Packed implements Serializable {
    transient int total;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(total);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      total += in.readInt();
    }
  }

  static final class Rejected extends RuntimeException {
    final Object detail;
    final int code;

    Rejected(int code, Object detail) {
      super("rejected", new IOException("the cause"));
      this.code = code;
      this.detail = detail;
    }
  }

  @Test
  void fieldsArriveWithoutAConstructor() {
    Derived original = new Derived(1);
    int constructed = Derived.constructed;
    Derived derived = copy(original);
    assertThat(derived.count).isEqualTo(1);
    assertThat(((Base) derived).count).isEqualTo(2);
    assertThat(derived.note).isNull();
    assertThat(Derived.constructed).isEqualTo(constructed);
    assertThat(copy(new Outer().new Inner()).size()).isEqualTo(3);
    assertThat(copy(Sign.MINUS).of(2)).isEqualTo(-2);
  }

  @Test
  void onlyProvablyImmutableValuesAreShared() {
    Circle circle = new Circle(1, "c");
    assertThat(Arrays.asList(null, 1, "a", Sign.MINUS, BigDecimal.ONE, new Pair(circle, circle)))
        .allMatch(Codec::isImmutable);
    assertThat(List.of(new int[0], new Box(1), new Link(1, null), List.of(1), new Object()))
        .noneMatch(Codec::isImmutable);
    Pair pair = copy(new Pair(circle, circle));
    assertThat(pair.left()).isEqualTo(circle).isSameAs(pair.right());
  }

  @Test
  void aCycleThroughBuiltObjectsIsKept() {
    Link link = new Link(7, null);
    Box box = new Box(List.of(Optional.of(link), Set.of(link, 1, 2), new HashSet<>(Set.of(link))));
    link.next = box;
    Box boxCopy = copy(box);
    List<?> content = (List<?>) boxCopy.content();
    Link linkCopy = (Link) ((Optional<?>) content.get(0)).orElseThrow();
    assertThat(linkCopy.next).isSameAs(boxCopy);
    assertThat(((Set<?>) content.get(1)).contains(linkCopy)).isTrue();
    assertThat(((Set<?>) content.get(2)).contains(linkCopy)).isTrue();
  }

  @Test
  void aRecordConstructorThatWouldChangeTheValueIsRefused() {
    assertThat(copy(new Guarded(new double[][] {{1}})).rows()[0]).containsExactly(1);
    assertThat(copy(new Frozen(List.of(1))).items()).containsExactly(1);
    assertThatThrownBy(() -> copy(new Doubled(1)))
        .isInstanceOf(CannotTravelException.class)
        .hasMessageContainingAll("Doubled", "'value'");
    Frozen onCycle = new Frozen(List.of());
    onCycle.items().add(onCycle);
    assertThatThrownBy(() -> copy(onCycle)).isInstanceOf(CannotTravelException.class);
  }

  @Test
  void aDefensiveCopyIsUpdatedInPlace() {
    Guarded guarded = new Guarded(new double[][] {{1}});
    double[] row = guarded.rows()[0];
    inOut(guarded, it -> it.rows()[0][0] = 2);
    assertThat(row).containsExactly(2).isSameAs(guarded.rows()[0]);
  }

  @Test
  void aSubclassOfACollectionKeepsItsFieldsAndItsOverridesDoNotRun() {
    Counting map = new Counting();
    map.put(17, "a");
    map.put(2, "b");
    map.put(1, "c");
    assertThat(copy(map).keySet()).containsExactly(1, 2, 17);
    inOut(map, it -> it.put(3, "d"));
    assertThat(map.keySet()).containsExactly(1, 2, 3, 17);
    assertThat(map.puts).isEqualTo(4);
  }

  @Test
  void aClassWithItsOwnSerialFormUsesIt() {
    Packed packed = new Packed();
    packed.total = 5;
    assertThat(inOut(packed, it -> it.total++).total).isEqualTo(6);
  }

  @Test
  void aLongChainTravelsOnAVirtualThread() throws Exception {
    int length = 300_000;
    Object chain = null;
    for (int i = 0; i < length; i++) {
      chain = i % 2 == 0 ? new Link(i, chain) : new Box(chain);
    }
    Object head = chain;
    FutureTask<Object> trip = new FutureTask<>(() -> copy(head));
    Thread.startVirtualThread(trip);
    int count = 0;
    for (Object at = trip.get(); at != null; count++) {
      at = at instanceof Link link ? link.next : ((Box) at).content();
    }
    assertThat(count).isEqualTo(length);
  }

  @Test
  void anExceptionArrivesWhole() {
    Rejected original = new Rejected(7, List.of("x"));
    original.addSuppressed(new IllegalStateException("also", original));
    Rejected rejected = copy(original);
    assertThat(rejected.code).isEqualTo(7);
    assertThat(rejected.detail).isEqualTo(List.of("x"));
    assertThat(rejected).hasMessage("rejected").cause().hasMessage("the cause").hasNoCause();
    assertThat(rejected.getStackTrace()).isEqualTo(original.getStackTrace());
    assertThat(rejected.getSuppressed()).hasSize(1);
    assertThat(rejected.getSuppressed()[0].getCause()).isSameAs(rejected);
    assertThatThrownBy(() -> ((Link) new Link(1, null).next).next = 1)
        .satisfies(e -> assertThat(copy(e).getMessage()).contains("\"next\""));
  }

  @Test
  void anExceptionKeepsItsClassWhenAFieldCannotTravel() {
    Rejected rejected = copy(new Rejected(7, new Box(Thread.currentThread())));
    assertThat(rejected.code).isEqualTo(7);
    assertThat(rejected.detail).isNull();
    assertThat(rejected.getSuppressed()[0]).hasMessageContainingAll("detail", "java.lang.Thread");
  }

  static List<Object> aRefusalNamesThePlaceAndTheClass() {
    return List.of(
        new Thread(),
        InputStream.nullInputStream(),
        Stream.of(1),
        new Socket(),
        ClassLoader.getSystemClassLoader(),
        FileSystems.getFileSystem(URI.create("jrt:/")).getPath("a"),
        RandomGenerator.of("L64X128MixRandom"),
        Function.identity().andThen(Function.identity()),
        List.of(1).iterator());
  }

  @ParameterizedTest
  @MethodSource
  void aRefusalNamesThePlaceAndTheClass(Object value) {
    Object[] arguments = {1, new Box(List.of(0, new Link(1, new HashMap<>(Map.of("k", value)))))};
    List<String> names = List.of("parameter n of Foo.bar", "parameter box of Foo.bar");
    assertThatThrownBy(() -> CODEC.capture(arguments, names, new boolean[2]))
        .isInstanceOf(CannotTravelException.class)
        .hasMessageStartingWith("parameter box of Foo.bar, at .content[1].next[value 0] (")
        .hasMessageContaining(value.getClass().getName());
  }

  @Test
  void tooManyBytesAreRefusedBeforeTheyAreAllocated() {
    assertThatThrownBy(() -> new Sink(8).reserve(8L << 28)).hasMessageContaining("2 GB");
  }
}
