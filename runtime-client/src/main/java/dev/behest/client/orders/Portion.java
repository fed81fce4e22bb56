package dev.behest.client.orders;

import dev.behest.client.devices.Caller;
import dev.behest.hook.Loop;
import dev.behest.hook.Walker;
import dev.behest.protocol.trace.Mark;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A P portion in Java. Its caller works through it in chunks, and idle slots join in. Chunks are
 * handed out in order and always finished, so the lowest index that fails is always reached.
 */
final class Portion extends Standalone {
  /** Enough that slots finish close together, and few enough to cost nothing. */
  private static final int CHUNKS_A_SLOT = 16;

  /** Enough that it soon stops, once a device is ready to take over. */
  private static final int CHUNKS_A_SLOT_IF_WATCHED = 256;

  private final LocalOrder order;
  private final Loop loop;
  private final Walker walker;
  private final long first;
  private final long size;
  private final @Nullable LongPredicate isEnough;

  /** A power of two, as {@link Loop} asks. */
  private final long chunkSize;

  private final long[] results;
  private final AtomicLong next;
  private final AtomicLong stoppedAt;

  /** The caller counts as one. Nobody joins once this has fallen to zero. */
  private final AtomicInteger workers = new AtomicInteger(1);

  // Guarded by this.
  private long failedAt = Long.MAX_VALUE;
  private @Nullable Failure failure;

  /** The parameters are those of {@link Caller#runInJava}. */
  Portion(LocalOrder order, Loop loop, long first, @Nullable LongPredicate isEnough) {
    super(order.attempt, void.class);
    this.order = order;
    this.loop = loop;
    this.walker = Walker.of(loop);
    this.size = loop.size();
    this.first = first;
    this.isEnough = isEnough;
    this.next = new AtomicLong(first);
    this.stoppedAt = new AtomicLong(size);
    int chunks =
        (isEnough == null ? CHUNKS_A_SLOT : CHUNKS_A_SLOT_IF_WATCHED)
            * Math.max(1, order.job().slots.count());
    this.chunkSize = Long.highestOneBit(Math.max(1, (size - first) / chunks));
    this.results = new long[(int) Math.ceilDiv(size - first, chunkSize)];
  }

  /** Runs on the thread that called {@code Parallel}, until all chunks have ended. */
  void run(Strand strand) {
    Slots slots = job().slots;
    slots.open(this, results.length - 1);
    work(strand);
    slots.close(this);
    join();
  }

  Caller.Progress progress() {
    int chunks = (int) Math.ceilDiv(stoppedAt.get() - first, chunkSize);
    return new Caller.Progress(stoppedAt.get(), loop.reduction().combine(results, chunks));
  }

  boolean hasWork() {
    return next.get() < size;
  }

  void help(Strand strand) {
    if (workers.getAndUpdate(count -> count == 0 ? 0 : count + 1) != 0) {
      Thread.currentThread().setContextClassLoader(job().code().loader());
      strand.order = order;
      strand.meter.charge(order.watch, Mark.Use.HELP, strand.lane());
      work(strand);
      strand.order = null;
    }
  }

  private void work(Strand strand) {
    strand.plainDepth++;
    for (long from = next.getAndAdd(chunkSize); from < size; from = next.getAndAdd(chunkSize)) {
      try {
        order.throwIfAbandoned();
        results[(int) ((from - first) / chunkSize)] =
            walker.run(loop, from, Math.min(size, from + chunkSize));
        if (isEnough != null && isEnough.test(Math.min(size, next.get()))) {
          stoppedAt.accumulateAndGet(next.getAndSet(size), Math::min);
        }
      } catch (Throwable thrown) {
        fail(from, thrown);
      }
    }
    strand.plainDepth--;
    strand.flushConsole();
    if (strand.meter.use() == Mark.Use.HELP) {
      // Before the caller can go on, so that this counts in the right stretch.
      strand.meter.charge(null, Mark.Use.COMPUTE, strand.lane());
    }
    if (workers.decrementAndGet() == 0) {
      bind(firstFailure());
    }
  }

  private synchronized void fail(long from, Throwable thrown) {
    next.set(size);
    if (from < failedAt) {
      failedAt = from;
      failure = Failure.of(thrown);
    }
  }

  private synchronized @Nullable Failure firstFailure() {
    return failure;
  }
}
