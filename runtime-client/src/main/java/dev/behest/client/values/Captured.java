package dev.behest.client.values;

import dev.behest.hook.Unready;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call's arguments as they were at the call: one graph, in one part for each argument. */
public final class Captured {
  private final Types types;
  private final byte[] @Nullable [] parts;
  private final List<Unready> holes;

  /** The caller's own objects by address. Empty unless an argument is {@code @InOut}. */
  private final @Nullable Object[] @Nullable [] originals;

  Captured(Types types, @Nullable Object[] arguments, List<String> names, boolean[] inOut) {
    this.types = types;
    parts = new byte[arguments.length][];
    originals = new Object[Codec.any(inOut) ? arguments.length : 0][];
    EarlierParts earlier = null;
    for (int i = 0; i < arguments.length; i++) {
      if (Codec.isImmutable(arguments[i]) || arguments[i] instanceof Unready) {
        continue;
      }
      if (earlier == null) {
        earlier = new EarlierParts(arguments.length);
      }
      GraphWriter writer = new GraphWriter(types, earlier);
      parts[i] = writer.encode(arguments[i], names.get(i));
      earlier.writers[i] = writer;
      if (inOut[i]) {
        writer.visits().forEach(Captured::refuseDetached);
      }
      if (originals.length > 0) {
        originals[i] = writer.visits().stream().map(visit -> visit.value).toArray();
      }
    }
    holes = earlier == null ? List.of() : earlier.holes.list();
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

  /** The unready values inside the graph, each once. {@link Codec#open} is given their values. */
  public List<Unready> holes() {
    return holes;
  }

  /** Updates the caller's own objects in place from {@link Opened#changes}. */
  public void apply(byte[] changes) {
    new GraphReader(changes, types, originals, new Object[0]).applyChanges();
  }

  private static final class EarlierParts implements Surroundings {
    final @Nullable GraphWriter[] writers;
    final Holes holes = new Holes();

    EarlierParts(int count) {
      writers = new GraphWriter[count];
    }

    @Override
    public @Nullable Address addressOf(Object value) {
      for (int part = 0; part < writers.length; part++) {
        GraphWriter writer = writers[part];
        Visit visit = writer == null ? null : writer.visitOf(value);
        if (visit != null) {
          return new Address(part, visit.number);
        }
      }
      return null;
    }

    @Override
    public @Nullable Object resolve(Unready unready) {
      return holes.resolve(unready);
    }
  }
}
