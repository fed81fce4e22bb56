package dev.behest.client.streams;

import dev.behest.protocol.AccessPattern.Area;
import dev.behest.protocol.AccessPattern.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits a file's accesses into areas, in one pass and constant time for each.
 *
 * <p>An access stays in a window of the last ten. When seven there have the same step and size,
 * they are marked with that stride, and so are those between them and the one that began the run.
 * An access joins an area as it leaves the window: a random one, if it has no mark.
 */
final class Analyser {
  static final int WINDOW = 10;
  static final int THRESHOLD = 7;

  /** Whatever comes after these counts as one random area. */
  private static final int MOST_AREAS = 256;

  private static final int OFFSETS_REMEMBERED = 1 << 14;

  private record Stride(long step, int size) {
    /** Reads of any sizes, each from where the last ended. */
    static final Stride ONWARD = new Stride(1, -1);
  }

  private static final class Access {
    final long offset;
    final Stride stride;
    final boolean isOnward;
    final long pauseNanos;
    final long reread;
    @Nullable Stride mark;

    Access(long offset, Stride stride, boolean isOnward, long pauseNanos, long reread) {
      this.offset = offset;
      this.stride = stride;
      this.isOnward = isOnward;
      this.pauseNanos = pauseNanos;
      this.reread = reread;
    }
  }

  private static final class Sums {
    final @Nullable Stride mark;
    long from = Long.MAX_VALUE;
    long to;
    long accesses;
    long bytes;
    long pauseNanos;
    long reread;

    Sums(@Nullable Stride mark) {
      this.mark = mark;
    }

    void add(Access access) {
      from = Math.min(from, access.offset);
      to = Math.max(to, access.offset);
      accesses++;
      bytes += access.stride.size;
      pauseNanos += access.pauseNanos;
      reread += access.reread;
    }

    Area toArea() {
      Kind kind =
          mark == null ? Kind.RANDOM : mark.step > 0 ? Kind.SEQUENTIAL_UP : Kind.SEQUENTIAL_DOWN;
      int size = (int) (bytes / accesses);
      long step = mark == null ? 0 : mark.equals(Stride.ONWARD) ? size : Math.abs(mark.step);
      return new Area(
          kind, from, to, accesses, step, size, pauseNanos / accesses, (double) reread / bytes);
    }
  }

  private final List<Access> window = new ArrayList<>(WINDOW);
  private final List<Sums> areas = new ArrayList<>();

  /** One more than each offset, by its hash. A later one may take an earlier one's place. */
  private final long[] seen = new long[OFFSETS_REMEMBERED];

  void add(long offset, int size, long pauseNanos) {
    Access last = window.isEmpty() ? null : window.getLast();
    long step = last == null ? 0 : offset - last.offset;
    long overlap =
        last == null
            ? 0
            : Math.min(offset + size, last.offset + last.stride.size)
                - Math.max(offset, last.offset);
    int place = (int) ((offset * 0x9E3779B97F4A7C15L) >>> 40) % OFFSETS_REMEMBERED;
    long reread = seen[place] == offset + 1 ? size : Math.max(0, overlap);
    seen[place] = offset + 1;
    if (window.size() == WINDOW) {
      commit(window.removeFirst());
    }
    Access access =
        new Access(
            offset,
            new Stride(step, size),
            last != null && step == last.stride.size,
            pauseNanos,
            reread);
    window.add(access);
    if (step != 0
        && !mark(access.stride, other -> other.stride.equals(access.stride))
        && access.isOnward) {
      var _ = mark(Stride.ONWARD, other -> other.isOnward);
    }
  }

  /** Ends the analysis. */
  List<Area> finish() {
    window.forEach(this::commit);
    window.clear();
    return areas.stream().map(Sums::toArea).toList();
  }

  private boolean mark(Stride stride, Predicate<Access> fits) {
    int first = -1;
    int count = 0;
    for (int i = window.size() - 1; i >= 0; i--) {
      if (fits.test(window.get(i))) {
        first = i;
        count++;
      }
    }
    if (count < THRESHOLD) {
      return false;
    }
    // The first of a run got there by some other step.
    boolean hasLeader =
        first > 0
            && (stride.equals(Stride.ONWARD) || window.get(first - 1).stride.size == stride.size);
    for (Access access : window.subList(hasLeader ? first - 1 : first, window.size())) {
      if (access.mark == null || access.mark.equals(Stride.ONWARD)) {
        access.mark = stride;
      }
    }
    return true;
  }

  private void commit(Access access) {
    Stride mark = areas.size() >= MOST_AREAS ? null : access.mark;
    if (areas.isEmpty() || !Objects.equals(areas.getLast().mark, mark)) {
      areas.add(new Sums(mark));
    }
    areas.getLast().add(access);
  }
}
