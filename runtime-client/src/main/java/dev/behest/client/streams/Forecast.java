package dev.behest.client.streams;

import dev.behest.protocol.AccessPattern.Area;
import dev.behest.protocol.AccessPattern.Kind;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reads that are expected next: one run with a fixed step, and then those of a known pattern.
 */
final class Forecast {
  /** Bytes to fetch. */
  record Span(long offset, int length) {
    long end() {
      return offset + length;
    }
  }

  /** Fetching this much between two reads costs no more than naming another range. */
  private static final int NEGLIGIBLE_GAP = 32;

  private static final int BLOCK = 256 << 10;

  private final long fileSize;
  private final Iterator<Area> later;
  private long next;
  private long step;
  private int size;
  private long left;

  /** A run that goes on to the end of the file. */
  Forecast(long next, long step, int size, long fileSize) {
    this.fileSize = fileSize;
    this.later = Collections.emptyIterator();
    begin(next, step, size, Long.MAX_VALUE);
  }

  /** The areas of a pattern, from the first on. */
  Forecast(List<Area> areas, long fileSize) {
    this.fileSize = fileSize;
    this.later = areas.iterator();
  }

  static long startOf(Area area) {
    return area.kind() == Kind.SEQUENTIAL_DOWN ? area.to() : area.from();
  }

  /** Returns null at the end. Reads that touch each other are joined, up to about {@code most}. */
  @Nullable Span next(int most) {
    while (left == 0 || next < 0 || next >= fileSize) {
      if (!later.hasNext()) {
        return null;
      }
      Area area = later.next();
      long signed = area.kind() == Kind.SEQUENTIAL_DOWN ? -area.step() : area.step();
      begin(
          startOf(area),
          signed,
          area.size(),
          area.kind() == Kind.RANDOM
              ? 0
              : 1 + (area.to() - area.from()) / Math.max(1, area.step()));
    }
    long reads =
        Math.abs(step) > size + NEGLIGIBLE_GAP
            ? 1
            : Math.clamp(Math.min(most, BLOCK) / Math.abs(step), 1, left);
    long last = next + (reads - 1) * step;
    long from = Math.max(0, Math.min(next, last));
    long to = Math.min(fileSize, Math.max(next, last) + size);
    next = last + step;
    left -= reads;
    return new Span(from, (int) (to - from));
  }

  private void begin(long first, long by, int bytes, long count) {
    next = first;
    step = by;
    size = bytes;
    left = by == 0 ? 0 : count;
  }
}
