package dev.behest.client.devices;

import dev.behest.codegen.kernel.Formula;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Route;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where each array lies on one bay's heap. Constant arrays are at the bottom and outlast {@link
 * #clear}: the runtime decodes an argument that is only read once for each data id, so the same
 * array comes again. All else is stacked above them.
 */
final class Stowage {
  /** A reference has half a slot for its target. */
  private static final long MOST_BYTES = (long) Long.BYTES << Integer.SIZE;

  /** A GPU reads a line of this many bytes at once. Nothing lies in the first, for null's sake. */
  static final int LINE = 128;

  /** An array's place, and the bytes that were sent there. */
  static final class Spot {
    final Object array;
    final long at;
    MemorySegment sent = MemorySegment.NULL;
    boolean isWritten;

    Spot(Object array, long at) {
      this.array = array;
      this.at = at;
    }
  }

  /** An object by its identity. */
  private record Same(@Nullable Object object) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Same same && same.object == object;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  private final long mostKeptBytes;

  /** An array is a key by identity. */
  private final Map<Object, Long> constants = new WeakHashMap<>();

  private final List<Spot> spots = new ArrayList<>();
  private IdentityHashMap<Object, Spot> byArray = new IdentityHashMap<>();

  /** By a kernel and the references that it captures. Nothing changes them until a clear. */
  private final Map<List<Same>, Skeleton> skeletons = new HashMap<>();

  private final List<Skeleton> changing = new ArrayList<>();
  private int spotsSent;
  private long constantsEnd = LINE;
  private long end = LINE;
  private long firstLoadEnd;

  Stowage(long mostKeptBytes) {
    this.mostKeptBytes = mostKeptBytes;
  }

  /** Gives a place to all that the kernel can reach. */
  Formula.Launch stow(Kernel kernel, Inputs inputs) {
    List<Same> key = new ArrayList<>(List.of(new Same(kernel)));
    inputs.captures().forEach(capture -> key.add(new Same(capture.target())));
    Skeleton skeleton = skeletons.computeIfAbsent(key, _ -> load(kernel, inputs));

    int count = Kernel.FIRST_CAPTURE + inputs.captures().size();
    long[] words =
        new long[Math.ceilDiv(count, Kernel.WORDS_AN_ARGUMENT) * Kernel.WORDS_AN_ARGUMENT];
    words[0] = inputs.n();
    words[1] = inputs.columns();
    words[Kernel.STATICS_WORD] =
        inputs.statics().isEmpty() ? 0 : skeleton.wordOf(long[].class, skeleton.slots());
    for (int i = Kernel.FIRST_CAPTURE; i < count; i++) {
      Inputs.Value capture = inputs.captures().get(i - Kernel.FIRST_CAPTURE);
      words[i] = skeleton.wordOf(capture.type(), capture.content());
    }
    return new Formula.Launch(words, skeleton::slotAt);
  }

  private Skeleton load(Kernel kernel, Inputs inputs) {
    List<Object> reached = Reach.ofAll(inputs);
    List<Object> arrays = reached.stream().filter(ArrayBytes::isFlat).toList();
    boolean isFirst = skeletons.isEmpty();
    if (isFirst) {
      keep(arrays.stream().filter(inputs.isConstant()).toList());
    }
    arrays.forEach(this::place);
    Skeleton skeleton = new Skeleton(inputs, reached, this::offsetOf);
    if (skeleton.slots().length > 0) {
      place(skeleton.slots());
    }
    skeleton.fill(kernel.writesFields());
    if (kernel.writesFields()) {
      changing.add(skeleton);
      markWritten(skeleton.slots());
    }
    for (Route route : kernel.written()) {
      Reach.along(route, kernel, inputs).forEach(this::markWritten);
    }
    firstLoadEnd = isFirst ? end : firstLoadEnd;
    return skeleton;
  }

  private void keep(List<Object> wanted) {
    if (wanted.stream().allMatch(constants::containsKey)) {
      return;
    }
    if (end > mostKeptBytes || constants.isEmpty()) {
      dropConstantsBut(wanted.stream().filter(constants::containsKey).toList());
    }
    wanted.forEach(this::place);
    spots.forEach(spot -> constants.put(spot.array, spot.at));
    constantsEnd = end;
  }

  /** Those below the ones in use stay too, unless they are too many. */
  private void dropConstantsBut(List<Object> inUse) {
    long top =
        inUse.stream().mapToLong(array -> offsetOf(array) + roomFor(array)).max().orElse(LINE);
    end = top - inUse.stream().mapToLong(Stowage::roomFor).sum() > mostKeptBytes ? LINE : top;
    constants.values().removeIf(at -> at >= end);
  }

  private void place(Object array) {
    if (byArray.containsKey(array) || constants.containsKey(array)) {
      return;
    }
    long room = roomFor(array);
    Spot spot = new Spot(array, room < 8 * LINE ? end : Math.ceilDiv(end, LINE) * LINE);
    spots.add(spot);
    byArray.put(array, spot);
    end = spot.at + room;
    if (end > MOST_BYTES) {
      throw new DeviceException("its arrays take over " + (MOST_BYTES >> 30) + " GB");
    }
  }

  /** Even an empty array takes a slot, to be told from the next. */
  private static long roomFor(Object array) {
    return Long.BYTES * Math.max(1, Math.ceilDiv(ArrayBytes.sizeOf(array), Long.BYTES));
  }

  private long offsetOf(Object array) {
    Spot spot = byArray.get(array);
    Long offset =
        spot != null
            ? Long.valueOf(spot.at)
            : ArrayBytes.isFlat(array) ? constants.get(array) : null;
    if (offset == null) {
      throw new DeviceException("another thread has changed its objects");
    }
    return offset;
  }

  private void markWritten(Object object) {
    Spot spot = byArray.get(object);
    if (spot != null && spot.at >= constantsEnd) {
      spot.isWritten = true;
    }
  }

  /** Those placed since the last call. They lie in order, with nothing between them. */
  List<Spot> takeUnsent() {
    List<Spot> unsent = List.copyOf(spots.subList(spotsSent, spots.size()));
    spotsSent = spots.size();
    return unsent;
  }

  List<Spot> written() {
    return spots.stream().filter(spot -> spot.isWritten).toList();
  }

  /** To be called once the written arrays are up to date. */
  void updateFields() {
    changing.forEach(Skeleton::update);
  }

  long end() {
    return end;
  }

  boolean isCrowded() {
    return end - firstLoadEnd > mostKeptBytes;
  }

  void clear() {
    spots.clear();
    byArray = new IdentityHashMap<>();
    skeletons.clear();
    changing.clear();
    spotsSent = 0;
    end = constantsEnd;
  }
}
