package dev.behest.client.streams;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;
import static java.util.Objects.requireNonNull;

import dev.behest.client.streams.Forecast.Span;
import dev.behest.client.transfer.Download;
import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.AccessPattern.Area;
import dev.behest.protocol.Ranges;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One streamed file of one order. It fetches what is read, and ahead of the reader what its steps
 * so far, or an earlier order's pattern, say will be. Its lead grows with each read that was
 * foreseen, so little is fetched in vain. Thread safe.
 */
public final class Feed {
  /** Blocks until it has the bytes. */
  public interface Source {
    byte[] read(Ranges ranges);
  }

  private static final int MOST_HELD = 32 << 20;
  private static final int MOST_AHEAD = 8 << 20;
  private static final int MOST_RANGES = 2048;
  private static final int MOST_SPANS = 64 << 10;

  /** How far ahead a pattern is trusted before any read has borne it out. */
  private static final int PATTERN_LEAD = 1 << 20;

  /** A smaller read is rounded up to this if it starts where the last ended. */
  private static final int LEAST_ONWARD = 4096;

  private static final class Piece {
    final Span span;
    final CompletableFuture<byte[]> batch;
    final int at;
    boolean isAhead = true;

    Piece(Span span, CompletableFuture<byte[]> batch, int at) {
      this.span = span;
      this.batch = batch;
      this.at = at;
    }
  }

  private final long size;
  private final Source source;
  private final boolean isRemote;
  private final List<Area> expected;
  private final Analyser analyser = new Analyser();

  // All guarded by this.
  private final NavigableMap<Long, Piece> pieces = new TreeMap<>();
  private final Deque<Piece> oldestFirst = new ArrayDeque<>();
  private @Nullable Forecast forecast;
  private long held;
  private long ahead;
  private int spansAhead;
  private long lead;
  private long fetched;
  private long lastOffset = -1;
  private long lastStep;
  private int lastSize;
  private long lastEnded;

  /** A file that is on this client's disk is only watched. */
  public Feed(long size, Source source, boolean isRemote, List<Area> expected) {
    this.size = size;
    this.source = source;
    this.isRemote = isRemote;
    this.expected = expected;
  }

  long size() {
    return size;
  }

  /** Returns -1 at the end of the file. */
  synchronized int read(ByteBuffer into, long offset) {
    int wanted = into.remaining();
    if (wanted == 0 || offset >= size) {
      return wanted == 0 ? 0 : -1;
    }
    analyser.add(offset, wanted, lastEnded == 0 ? 0 : System.nanoTime() - lastEnded);
    long end = Math.min(size, offset + wanted);
    if (isRemote) {
      foresee(offset, wanted);
    }
    for (long at = offset; at < end; ) {
      at += isRemote ? copy(at, end, into) : copyLocal(at, end, into);
    }
    lastEnded = System.nanoTime();
    return (int) (end - offset);
  }

  public synchronized AccessPattern finish(String procedure, String parameter) {
    pieces.clear();
    oldestFirst.clear();
    return new AccessPattern(procedure, parameter, size, fetched, 1, analyser.finish());
  }

  private int copyLocal(long at, long end, ByteBuffer into) {
    byte[] bytes = source.read(Ranges.chunk(at, end));
    into.put(bytes);
    return bytes.length;
  }

  private void foresee(long offset, int wanted) {
    long step = offset - lastOffset;
    boolean isOnward = lastOffset >= 0 && step == lastSize;
    if (pieceAt(offset) != null) {
      lead = Math.min(MOST_AHEAD, lead + wanted);
    }
    if (pieceAt(Math.min(size, offset + wanted) - 1) == null || pieceAt(offset) == null) {
      int area = 0;
      while (area < expected.size() && !startsAt(expected.get(area), offset, wanted)) {
        area++;
      }
      if (area < expected.size()) {
        follow(
            new Forecast(expected.subList(area, expected.size()), size),
            Math.max(PATTERN_LEAD, 2L * wanted));
      } else if (isOnward) {
        int block = Math.max(wanted, LEAST_ONWARD);
        follow(new Forecast(offset, block, block, size), block);
      } else if (lastOffset >= 0 && step == lastStep && step != 0) {
        follow(new Forecast(offset, step, wanted, size), 4L * wanted);
      } else {
        forecast = null;
      }
    }
    lastStep = step;
    lastOffset = offset;
    lastSize = wanted;
    topUp();
  }

  private static boolean startsAt(Area area, long offset, int wanted) {
    return area.kind() != AccessPattern.Kind.RANDOM
        && Forecast.startOf(area) == offset
        && area.size() == wanted;
  }

  private void follow(Forecast next, long firstLead) {
    forecast = next;
    lead = Math.min(MOST_AHEAD, firstLead);
    // Whatever the last forecast has fetched is not coming up after all.
    for (Piece piece : oldestFirst.reversed()) {
      if (spansAhead == 0) {
        break;
      }
      reach(piece);
    }
  }

  /** Waits until a quarter of the lead is used up, so that few calls are made. */
  private void topUp() {
    while (forecast != null
        && ahead <= lead - Math.min(lead / 4, CHUNK_BYTES)
        && spansAhead < MOST_SPANS / 4) {
      List<Span> spans = new ArrayList<>();
      long bytes = 0;
      for (int tries = 0;
          forecast != null
              && ahead + bytes < Math.max(1, lead)
              && bytes < CHUNK_BYTES / 2
              && tries < MOST_RANGES;
          tries++) {
        Span span = forecast.next((int) (lead - ahead - bytes));
        forecast = span == null ? null : forecast;
        Piece first = span == null ? null : pieceAt(span.offset());
        if (span != null && (first == null || first.span.end() < span.end())) {
          long from = first == null ? span.offset() : first.span.end();
          spans.add(new Span(from, (int) Math.min(span.end() - from, MOST_AHEAD)));
          bytes += spans.getLast().length();
        }
      }
      if (spans.isEmpty()) {
        return;
      }
      fetch(spans);
    }
  }

  private int copy(long at, long end, ByteBuffer into) {
    if (pieceAt(at) == null) {
      Long next = pieces.higherKey(at);
      fetch(
          List.of(
              new Span(
                  at, (int) Math.min(MOST_AHEAD, Math.min(end, next == null ? end : next) - at))));
    }
    Piece piece = requireNonNull(pieceAt(at));
    reach(piece);
    topUp();
    int length = (int) (Math.min(end, piece.span.end()) - at);
    into.put(Download.join(piece.batch), piece.at + (int) (at - piece.span.offset()), length);
    return length;
  }

  private void reach(Piece piece) {
    if (piece.isAhead) {
      piece.isAhead = false;
      ahead -= piece.span.length();
      spansAhead--;
    }
  }

  private @Nullable Piece pieceAt(long offset) {
    Map.Entry<Long, Piece> found = pieces.floorEntry(offset);
    return found != null && found.getValue().span.end() > offset ? found.getValue() : null;
  }

  /** Makes as few calls of them as fit. */
  private void fetch(List<Span> spans) {
    List<Span> call = new ArrayList<>();
    int bytes = 0;
    for (Span span : spans) {
      for (long at = span.offset(); at < span.end(); at += CHUNK_BYTES) {
        Span part = new Span(at, (int) Math.min(CHUNK_BYTES, span.end() - at));
        if (bytes + part.length() > CHUNK_BYTES) {
          call(call);
          call = new ArrayList<>();
          bytes = 0;
        }
        call.add(part);
        bytes += part.length();
      }
    }
    call(call);
  }

  private void call(List<Span> spans) {
    Ranges ranges =
        new Ranges(
            spans.stream().mapToLong(Span::offset).toArray(),
            spans.stream().mapToInt(Span::length).toArray());
    CompletableFuture<byte[]> batch =
        CompletableFuture.supplyAsync(() -> source.read(ranges), Download.THREADS);
    int at = 0;
    for (Span span : spans) {
      Piece piece = new Piece(span, batch, at);
      pieces.put(span.offset(), piece);
      oldestFirst.add(piece);
      at += span.length();
    }
    held += at;
    ahead += at;
    fetched += at;
    spansAhead += spans.size();
    while (held > MOST_HELD || oldestFirst.size() > MOST_SPANS) {
      Piece old = oldestFirst.remove();
      reach(old);
      pieces.remove(old.span.offset(), old);
      held -= old.span.length();
    }
  }
}
