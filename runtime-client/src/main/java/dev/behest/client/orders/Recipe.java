package dev.behest.client.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.hook.CallSite;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How to make one output again, should the client where it has stayed be lost. The order's owner
 * keeps this for as long as it refers to the value. It holds the order's inputs, and so their
 * recipes; {@link Staying} keeps that chain short.
 */
final class Recipe {
  private static final Duration PAUSE = Duration.ofMillis(250);

  private final LocalOrder parent;
  private final LinkedProcedure procedure;
  private final CallSite site;
  private final boolean restores;
  private final @Nullable Object[] inputs;
  private final int output;
  private final AtomicBoolean isInUse = new AtomicBoolean();

  Recipe(LocalOrder order, @Nullable Object[] inputs, int output) {
    this.parent = requireNonNull(order.parent);
    this.procedure = order.procedure();
    this.site =
        order.site != null
            ? order.site
            : new CallSite(
                new StackTraceElement(procedure.name, "", null, -1), order.header().site(), false);
    this.restores = order.restores;
    this.inputs =
        Arrays.stream(inputs)
            .map(
                it ->
                    it instanceof Pending pending && pending.isBound() ? Pending.bindingOf(it) : it)
            .toArray();
    this.output = output;
  }

  /** Puts the value on the server, unless nobody here can, or somebody is at it already. */
  static void remake(Job job, Payload.Stored value, BooleanSupplier isMissing) {
    for (Recipe recipe : Encoded.recipesFor(value)) {
      Attempt attempt = recipe.parent.attempt;
      if (attempt.job == job && !attempt.isOver() && recipe.isInUse.compareAndSet(false, true)) {
        try {
          if (isMissing.getAsBoolean()) {
            recipe.follow(value.id());
          }
          return;
        } finally {
          recipe.isInUse.set(false);
        }
      }
    }
  }

  /** Waits a moment without a slot, since the order that remakes a value may need this one. */
  static void giveWay(Job job) {
    Strand strand = Strand.current();
    LocalOrder order = strand == null ? null : strand.order;
    if (order == null) {
      job.slots.withExtraSlot(() -> LockSupport.parkNanos(PAUSE.toNanos()));
      return;
    }
    order.throwIfAbandoned();
    Output pause = new Standalone(order.attempt, void.class);
    Thread.startVirtualThread(
        () -> {
          LockSupport.parkNanos(PAUSE.toNanos());
          pause.bind(null);
        });
    pause.join();
  }

  private void follow(DataId value) {
    // No call of the program's has a negative number.
    long ordinal = ThreadLocalRandom.current().nextLong(Long.MIN_VALUE, 0);
    LocalOrder order = new LocalOrder(parent, procedure, site, ordinal, null);
    order.inputs = inputs.clone();
    order.restores = restores;
    CompletableFuture<Boolean> bound = new CompletableFuture<>();
    order.whenBound(() -> bound.complete(true));
    procedure.made.increment();
    Starting.whenReady(order);
    bound.join();

    Job job = order.job();
    List<@Nullable Object> outputs = Keeping.outputsOf(order, order.binding());
    if (order.binding() instanceof Failure failure) {
      giveUp("running it again failed: " + failure.text());
    } else if (!(outputs.get(output) instanceof Encoded again)
        || Payloads.inStore(again, job).stored().noneMatch(part -> part.id().equals(value))) {
      giveUp("it gave another result when it was run again.");
    }
  }

  /** Others may have used the old value, and an answer must not mix the two. */
  private void giveUp(String why) {
    Attempt attempt = parent.attempt;
    if (!attempt.isOver()) {
      String reason =
          "A result of %s (called at %s) was lost with its client, and %s"
              .formatted(procedure.name, site.place(), why);
      attempt.job.print(true, ("behest: " + reason + System.lineSeparator()).getBytes(UTF_8));
      attempt.job.outside.post(() -> new Report.Ended(attempt.epoch, Ending.failed(reason)));
    }
  }
}
