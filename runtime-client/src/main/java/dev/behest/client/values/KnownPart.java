package dev.behest.client.values;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A large argument as it was last encoded. Seeing that its objects are still the same is far
 * quicker than encoding them again: it needs no table of identities, and no new memory.
 */
final class KnownPart {
  /** About what is kept for each object, besides its bytes. */
  private static final int OBJECT_OVERHEAD = 100;

  final GraphWriter writer;
  final byte[] bytes;

  /** Whether it could change with none of its own objects being written, as a view can. */
  final boolean hidesState;

  /** Belongs to {@link Untouched}. */
  @Nullable Object stamp;

  /** Whether a guess has used it since it was last checked. */
  boolean wasTrusted;

  /** Whether it has been used since its table was last full. */
  boolean wasHit;

  private final Types types;

  /** What each object referred to; null for an array that is compared directly. */
  private final @Nullable Object[] @Nullable [] children;

  private @Nullable Object wrapper;

  KnownPart(Types types, GraphWriter writer, byte[] bytes) {
    this.types = types;
    this.writer = writer;
    this.bytes = bytes;
    List<Visit> visits = writer.visits();
    hidesState = visits.stream().anyMatch(visit -> Captured.hidesItsState(visit.value));
    children = new Object[visits.size()][];
    for (Visit visit : visits) {
      if (segmentOf(visit.value) == null) {
        children[visit.number] = stateOf(visit.value).children.toArray();
      }
    }
  }

  long weight() {
    return bytes.length + (long) OBJECT_OVERHEAD * children.length;
  }

  /** Whatever its user first wrapped the bytes in. */
  Object wrapper(Supplier<Object> first) {
    if (wrapper == null) {
      wrapper = first.get();
    }
    return wrapper;
  }

  boolean isUnchanged() {
    MemorySegment encoded = MemorySegment.ofArray(bytes);
    for (Visit visit : writer.visits()) {
      @Nullable Object[] referred = children[visit.number];
      if (referred == null) {
        // The elements are the end of the node.
        MemorySegment now = Objects.requireNonNull(segmentOf(visit.value));
        long size = now.byteSize();
        if (MemorySegment.mismatch(now, 0, size, encoded, visit.end - size, visit.end) >= 0) {
          return false;
        }
      } else if (!isSame(stateOf(visit.value), visit, referred)) {
        return false;
      }
    }
    wasTrusted = false;
    return true;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isSame(Sink now, Visit visit, @Nullable Object[] referred) {
    if (now.children.size() != referred.length
        || !Arrays.equals(now.getBuffer(), 0, now.position(), bytes, visit.start, visit.end)) {
      return false;
    }
    for (int i = 0; i < referred.length; i++) {
      Object child = now.children.get(i);
      // Which strings are the same object shows in the bytes, so only a box may be another.
      if (child != referred[i]
          && (child instanceof String || !Codec.isSameScalar(child, referred[i]))) {
        return false;
      }
    }
    return true;
  }

  private Sink stateOf(Object value) {
    Sink state = new Sink(64);
    try {
      Forms.of(value.getClass()).write(value, state, types);
    } catch (Throwable e) {
      // It then matches nothing, and encoding it afresh reports the failure.
      state.element(new Object());
    }
    return state;
  }

  @SuppressWarnings("IfChainToSwitch") // A pattern switch is slow to link in a cold JVM.
  private static @Nullable MemorySegment segmentOf(Object value) {
    if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
      return null;
    } else if (value instanceof double[] array) {
      return MemorySegment.ofArray(array);
    } else if (value instanceof int[] array) {
      return MemorySegment.ofArray(array);
    } else if (value instanceof long[] array) {
      return MemorySegment.ofArray(array);
    } else if (value instanceof float[] array) {
      return MemorySegment.ofArray(array);
    }
    return value instanceof byte[] array ? MemorySegment.ofArray(array) : null;
  }
}
