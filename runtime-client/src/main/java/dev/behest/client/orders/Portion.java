package dev.behest.client.orders;

import dev.behest.hook.Loop;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A P portion in Java. Its caller works through it in chunks, and idle slots join in. Chunks are
 * handed out in order and always finished, so the lowest index that fails is always reached.
 */
final class Portion extends Output {
  /** Enough that slots finish close together, and few enough to cost nothing. */
  private static final int CHUNKS_A_SLOT = 16;

  private final LocalOrder order;
  private final Loop loop;
  private final long size;

  /** A power of two, as {@link Loop} asks. */
  private final long chunkSize;

  private final long[] results;
  private final AtomicLong next = new AtomicLong();

  /** The caller counts as one. Nobody joins once this has fallen to zero. */
  private final AtomicInteger workers = new AtomicInteger(1);

  // Guarded by this.
  private long failedAt = Long.MAX_VALUE;
  private @Nullable Failure failure;

  Portion(LocalOrder order, Loop loop) {
    this.order = order;
    this.loop = loop;
    this.size = loop.size();
    int chunks = CHUNKS_A_SLOT * Math.max(1, order.job().slots.count());
    this.chunkSize = Long.highestOneBit(Math.max(1, size / chunks));
    this.results = new long[(int) Math.ceilDiv(size, chunkSize)];
  }

  /** Runs on the thread that called {@code Parallel}, until all chunks have ended. */
  void run(Strand strand) {
    Slots slots = job().slots;
    slots.open(this, results.length - 1);
    work(strand);
    slots.close(this);
    join();
  }

  long result() {
    return loop.reduction().combine(results, results.length);
  }

  boolean hasWork() {
    return next.get() < size;
  }

  void help(Strand strand) {
    if (workers.getAndUpdate(count -> count == 0 ? 0 : count + 1) != 0) {
      Thread.currentThread().setContextClassLoader(job().code().loader());
      strand.order = order;
      work(strand);
      strand.order = null;
    }
  }

  private void work(Strand strand) {
    strand.plainDepth++;
    for (long from = next.getAndAdd(chunkSize); from < size; from = next.getAndAdd(chunkSize)) {
      try {
        order.throwIfAbandoned();
        results[(int) (from / chunkSize)] = loop.run(from, Math.min(size, from + chunkSize));
      } catch (Throwable thrown) {
        fail(from, thrown);
      }
    }
    strand.plainDepth--;
    strand.flushConsole();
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

  @Override
  Attempt attempt() {
    return order.attempt;
  }

  @Override
  @Nullable Output blocker() {
    return null;
  }

  @Override
  Class<?> type() {
    return void.class;
  }
}
