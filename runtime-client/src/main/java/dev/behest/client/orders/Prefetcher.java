package dev.behest.client.orders;

import dev.behest.client.transfer.Carrier;
import dev.behest.client.transfer.Gate;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import java.io.IOError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fetches, one at a time and while no order is waiting for a download, what will soon be needed:
 * the inputs of assigned orders that have no slot yet, and the files that orders have written for a
 * caller here.
 */
final class Prefetcher {
  private final ExecutorService thread =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("behest-prefetch").daemon().factory());

  void inputsOf(LocalOrder order, List<Input> inputs) {
    thread.execute(
        () -> {
          for (int i = 0; i < inputs.size(); i++) {
            int index = i;
            if (inputs.get(i) instanceof Payload value) {
              fetch(
                  value,
                  order,
                  () ->
                      !order.isClaimed()
                          && !(index < order.procedure().arity
                              && order.procedure().streams[index]));
            }
          }
        });
  }

  void outputsOf(LocalOrder order, List<Payload> written) {
    thread.execute(
        () -> written.forEach(value -> fetch(value, order, () -> order.fileArguments != null)));
  }

  private static void fetch(Payload value, LocalOrder order, BooleanSupplier isWanted) {
    Carrier carrier = order.job().outside.values();
    JobId job = order.job().spec.id();
    Set<Payload.Stored> files =
        value instanceof Payload.Filed filed ? Set.copyOf(filed.contents()) : Set.of();
    if (value instanceof Payload.Filed filed
        && (filed.isStreamed() || !order.job().outside.mountedPaths().isEmpty())) {
      return;
    }
    try {
      for (Payload.Stored part : value.stored().toList()) {
        carrier.awaitQuiet();
        if (order.isAbandoned() || !isWanted.getAsBoolean()) {
          return;
        }
        var _ =
            Gate.<@Nullable Object>asOrder(
                order.attempt.epoch,
                order::throwIfAbandoned,
                () ->
                    files.contains(part)
                        ? fetchFile(carrier, job, part)
                        : carrier.fetch(job, part));
      }
    } catch (RuntimeException | Attempt.Abandoned | IOError | OutOfMemoryError e) {
      // Whoever needs it will try again, and report what goes wrong.
    }
  }

  private static @Nullable Path fetchFile(Carrier carrier, JobId job, Payload.Stored content) {
    try {
      return carrier.fetchFile(job, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
