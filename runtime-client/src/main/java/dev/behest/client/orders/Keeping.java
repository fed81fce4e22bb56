package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Content;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the server store the results that would be dear to lose: those of orders that travelled, and
 * of the calls of any order that has run for a while. The rest are lost with their caller, which
 * has then done little.
 */
final class Keeping {
  /** Storing a result must cost only a small part of what it took. */
  private static final long LEAST_NANOS = 1_000_000;

  private static final long NANOS_AN_OUTPUT_BYTE = 20;
  private static final long NANOS_AN_INPUT_BYTE = 5;

  /** On a slow link, this decides. */
  private static final int TIMES_THE_UPLOAD = 10;

  private Keeping() {}

  /** Whether to time the order. This is asked of every one, so it must be quick. */
  static boolean mayKeep(LocalOrder order) {
    LocalOrder parent = order.parent;
    return parent == null ? order.depth > 0 : parent.assigned != null || parent.note != null;
  }

  /** To be called before the order is bound, so that this is sent ahead of its end. */
  static void consider(
      LocalOrder order, @Nullable Object[] inputs, @Nullable Object result, long nanos) {
    if (nanos < LEAST_NANOS) {
      return;
    }
    List<@Nullable Object> outputs = outputsOf(order, result);
    Job job = order.job();
    double perOutputByte =
        Math.max(NANOS_AN_OUTPUT_BYTE, TIMES_THE_UPLOAD * job.outside.values().nanosAByteStored());
    double cost =
        (double) LEAST_NANOS + NANOS_AN_INPUT_BYTE * (order.inputBytes + unhashedFiles(inputs));
    for (Object output : outputs) {
      cost += output instanceof Encoded encoded ? perOutputByte * encoded.sizeWithFiles() : 0;
    }
    // What a guess has printed would be lost with its owner, and a reused order prints nothing.
    if ((double) nanos < cost
        || order.isAbandoned()
        || (!order.isNeeded() && order.attempt.hasHeldOutput)) {
      return;
    }
    DataId fingerprint = job.fingerprints.inJob(order, inputs);
    boolean hasKeptBelow = order.hasKeptBelow || order.hasPast;
    if (outputs.stream().noneMatch(Payloads::isBulky)) {
      post(
          order,
          hasKeptBelow,
          () -> new Kept.Result(order.id(), fingerprint, payloadsOf(outputs, job)));
      return;
    }
    outputs.stream().flatMap(Keeping::contentsOf).forEach(Content::share);
    Runnable keep =
        () -> {
          try {
            Kept kept = new Kept.Result(order.id(), fingerprint, payloadsOf(outputs, job));
            post(order, hasKeptBelow, () -> kept);
          } catch (RuntimeException cannotStore) {
            // The job has ended, or there is no room. The order will run again if need be.
          }
        };
    if (order.assigned != null) {
      order.keeping = keep;
    } else {
      job.outside.inBackground(keep);
    }
  }

  private static long unhashedFiles(@Nullable Object[] inputs) {
    return Arrays.stream(inputs)
        .map(Pending::bindingOf)
        .flatMap(Keeping::contentsOf)
        .filter(content -> content.stored() == null)
        .mapToLong(Content::size)
        .sum();
  }

  private static Stream<Content> contentsOf(@Nullable Object frozen) {
    return frozen instanceof Encoded encoded && encoded.files != null
        ? encoded.files.contents.stream()
        : Stream.empty();
  }

  static List<@Nullable Object> outputsOf(LocalOrder order, @Nullable Object result) {
    List<@Nullable Object> outputs = new ArrayList<>(order.otherOutputs);
    outputs.addFirst(result);
    return outputs;
  }

  static List<Payload> payloadsOf(List<@Nullable Object> outputs, Job job) {
    return outputs.stream().map(output -> Payloads.inStore(output, job)).toList();
  }

  /** The order is about to end this JVM. Its caller's next attempt must know. */
  static void crash(LocalOrder order, String how) {
    Job job = order.job();
    if (order.depth > 0) {
      DataId fingerprint = job.fingerprints.inJob(order, order.runningInputs);
      post(order, false, () -> new Kept.Crash(order.id(), fingerprint, how));
    }
    if (order.assigned != null) {
      job.outside.post(() -> new Report.Crashed(order.attempt.epoch, how));
    }
  }

  /** Lays the way down from the nearest assigned order to whatever is kept under {@code parent}. */
  static void markAncestors(@Nullable LocalOrder parent) {
    for (LocalOrder order = parent;
        order != null && order.depth > 0 && !order.hasKeptBelow;
        order = order.parent) {
      LocalOrder marked = order;
      marked.hasKeptBelow = true;
      send(marked, false, () -> new Kept.Ancestor(marked.id()));
    }
  }

  private static void post(LocalOrder order, boolean hasKeptBelow, Supplier<Kept> kept) {
    markAncestors(order.parent);
    send(order, hasKeptBelow, kept);
  }

  private static void send(LocalOrder order, boolean hasKeptBelow, Supplier<Kept> kept) {
    Job job = order.job();
    job.outside.post(
        () -> {
          OrderId parent =
              order.parent != null
                  ? order.parent.id()
                  : requireNonNull(requireNonNull(order.assigned).header().parent());
          try {
            return new Report.Keep(
                job.spec.id(), order.attempt.epoch, parent, kept.get(), hasKeptBelow);
          } catch (RuntimeException cannotStore) {
            // The job has ended, or there is no room. The order will run again if need be.
            return null;
          }
        });
  }
}
