package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import dev.behest.hook.Unready;
import java.io.Externalizable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call's arguments as they were at the call: one graph, in one part for each argument. */
public final class Captured {
  private static final ClassValue<Boolean> HAS_OWN_FORM =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          Class<?> parent = type.getSuperclass();
          return !type.isArray()
              && !Types.isJdk(type)
              && (Externalizable.class.isAssignableFrom(type)
                  || SerialHooks.writeObject(type) != null
                  || SerialHooks.writeReplace(type) != null
                  || (parent != null && get(parent)));
        }
      };

  private final Types types;
  private final byte[] @Nullable [] parts;
  private final @Nullable KnownPart[] known;
  private final List<Unready> holes;
  private final boolean[] inOut;
  private final EarlierParts earlier;

  /** The caller's own objects by address. Empty unless an argument is {@code @InOut}. */
  private final @Nullable Object[] @Nullable [] originals;

  Captured(
      Types types,
      @Nullable Object[] arguments,
      List<String> names,
      boolean[] inOut,
      @Nullable Recall recall) {
    this.types = types;
    parts = new byte[arguments.length][];
    originals = new Object[Codec.any(inOut) ? arguments.length : 0][];
    this.inOut = inOut;
    known = new KnownPart[arguments.length];
    earlier = new EarlierParts(arguments.length, recall == null ? null : recall.standIns());
    for (int i = 0; i < arguments.length; i++) {
      if (Codec.isImmutable(arguments[i]) || arguments[i] instanceof Unready) {
        continue;
      }
      earlier.current = i;
      GraphWriter writer =
          encode(i, requireNonNull(arguments[i]), names.get(i), inOut[i] ? null : recall);
      earlier.writers[i] = writer;
      if (inOut[i]) {
        writer.visits().forEach(Captured::refuseDetached);
      }
      if (originals.length > 0) {
        originals[i] = writer.visits().stream().map(visit -> visit.value).toArray();
      }
    }
    holes = earlier.holes.list();
  }

  private GraphWriter encode(int index, Object argument, String name, @Nullable Recall recall) {
    KnownPart part = recall == null ? null : recall.find(argument);
    if (part != null && earlier.writers().noneMatch(part.writer::sharesObjectsWith)) {
      requireNonNull(recall).known().noteHit(part);
      known[index] = part;
      parts[index] = part.bytes;
      return part.writer;
    }
    GraphWriter writer = new GraphWriter(types, earlier);
    byte[] bytes = writer.encode(argument, name);
    parts[index] = bytes;
    if (recall != null
        && !earlier.metUnready
        && earlier.sharesWith(index).findAny().isEmpty()
        && recall.mayRemember(argument, writer)) {
      known[index] = recall.known().remember(argument, types, writer, bytes);
    }
    return writer;
  }

  /** Wraps a part, or returns its wrapper from an earlier capture if the part is known from one. */
  public Object wrap(int index, Supplier<Object> wrapper) {
    KnownPart part = known[index];
    return part == null ? wrapper.get() : part.wrapper(wrapper);
  }

  /** The classes of all the objects that were read. */
  public Stream<Class<?>> classes() {
    return earlier.writers().flatMap(GraphWriter::classes);
  }

  private static void refuseDetached(Visit visit) {
    if (ViewForm.arrivesDetached(visit.value)) {
      throw ViewForm.cannotWriteThrough().at(visit.place(), visit.value.getClass());
    }
  }

  /** Returns null where the argument is immutable or is itself an {@link Unready}. */
  public byte @Nullable [] part(int index) {
    return parts[index];
  }

  /** The paths and files in one argument. */
  public List<Path> paths(int index) {
    GraphWriter writer = earlier.writers[index];
    return writer == null ? List.of() : writer.paths();
  }

  /** The unready values inside the graph, each once. {@link Codec#open} is given their values. */
  public List<Unready> holes() {
    return holes;
  }

  /** The caller's objects that were read. */
  public Stream<Object> objects() {
    return IntStream.range(0, parts.length).boxed().flatMap(this::objectsOf);
  }

  /** The caller's objects that {@link #apply} may change. */
  public List<Object> changeable() {
    boolean[] reached = inOut.clone();
    List<Object> objects = new ArrayList<>();
    for (int part = reached.length - 1; part >= 0; part--) {
      if (reached[part]) {
        earlier.sharesWith(part).forEach(other -> reached[other] = true);
        objectsOf(part).filter(value -> !Codec.isImmutable(value)).forEach(objects::add);
      }
    }
    return objects;
  }

  /** Whether an object's state may lie in others that {@link #objects} does not list. */
  public static boolean hidesItsState(Object value) {
    Class<?> type = value.getClass();
    return Types.isJdk(type)
        ? ViewForm.covers(type) || ViewForm.arrivesDetached(value)
        : HAS_OWN_FORM.get(type);
  }

  private Stream<Object> objectsOf(int part) {
    GraphWriter writer = earlier.writers[part];
    return writer == null ? Stream.empty() : writer.visits().stream().map(visit -> visit.value);
  }

  /** Updates the caller's own objects in place from {@link Opened#changes}. */
  public void apply(byte[] changes, Function<String, Path> paths) {
    new GraphReader(changes, types, originals, new Object[0], paths).applyChanges();
  }

  private static final class EarlierParts implements Surroundings {
    final @Nullable GraphWriter[] writers;
    final Holes holes = new Holes();
    int current;
    boolean metUnready;

    /** Has the bit {@code later * count + earlier} if the later part refers into the earlier. */
    private final BitSet sharing = new BitSet();

    private final @Nullable StandIns standIns;

    EarlierParts(int count, @Nullable StandIns standIns) {
      this.writers = new GraphWriter[count];
      this.standIns = standIns;
    }

    Stream<GraphWriter> writers() {
      return Arrays.stream(writers).filter(Objects::nonNull);
    }

    @Override
    public Object standInFor(Object value) {
      return standIns == null ? value : standIns.standInFor(value);
    }

    IntStream sharesWith(int part) {
      return sharing.get(part * writers.length, (part + 1) * writers.length).stream();
    }

    @Override
    public @Nullable Address addressOf(Object value) {
      for (int part = 0; part < writers.length; part++) {
        GraphWriter writer = writers[part];
        Visit visit = writer == null ? null : writer.visitOf(value);
        if (visit != null) {
          sharing.set(current * writers.length + part);
          return new Address(part, visit.number);
        }
      }
      return null;
    }

    @Override
    public @Nullable Object resolve(Unready unready) {
      metUnready = true;
      return holes.resolve(unready);
    }
  }
}
