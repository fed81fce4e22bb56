package dev.behest.client.orders;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What earlier attempts have left of the calls of one order, which is now making them again. */
final class Past {
  /** What to bind a call to, in place of running it. */
  record Reused(Object binding, List<@Nullable Object> otherOutputs) {
    static Reused of(List<Payload> outputs) {
      List<@Nullable Object> values = new ArrayList<>(outputs.stream().map(Encoded::new).toList());
      return new Reused(Objects.requireNonNull(values.removeFirst()), values);
    }
  }

  private final Map<OrderId, List<Kept>> byId = new ConcurrentHashMap<>();

  /** Asks the server, so it may block. */
  Past(LocalOrder parent) {
    Job job = parent.job();
    long after = 0;
    for (Kept.Page page = job.outside.kept(job.spec.id(), parent.id(), after);
        page.last() != after;
        page = job.outside.kept(job.spec.id(), parent.id(), after)) {
      page.orders()
          .forEach(kept -> byId.computeIfAbsent(kept.id(), _ -> new ArrayList<>(1)).add(kept));
      after = page.last();
    }
  }

  /** Returns null if the order, whose inputs are bound, has to run. */
  @Nullable Reused find(LocalOrder order) {
    List<Kept> all = byId.get(order.id());
    if (all == null) {
      return null;
    }
    order.hasPast = all.stream().anyMatch(Kept.Ancestor.class::isInstance);
    if (!order.hasBoundInputs() || all.stream().allMatch(Kept.Ancestor.class::isInstance)) {
      return null;
    }
    DataId fingerprint = order.job().fingerprints.inJob(order, order.inputs);
    int crashes = 0;
    for (Kept kept : all) {
      if (kept instanceof Kept.Result result && result.fingerprint().equals(fingerprint)) {
        if (order.openGuess() == null) {
          byId.remove(order.id());
        }
        return Reused.of(result.outputs());
      } else if (kept instanceof Kept.Crash crash && crash.fingerprint().equals(fingerprint)) {
        if (++crashes >= order.procedure().procedure.attempts()) {
          String reason =
              "Gave up on %s: the client running it was lost %s. %s"
                  .formatted(
                      order.procedure().name,
                      crashes == 1 ? "once" : crashes + " times",
                      crash.how());
          return new Reused(
              Failure.of(new OrderFailedException(reason)).calledAt(order.site), List.of());
        }
      }
    }
    return null;
  }
}
