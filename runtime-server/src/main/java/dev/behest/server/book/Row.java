package dev.behest.server.book;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Payload;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Shelved;
import dev.behest.protocol.trace.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something to write to the store.
 *
 * <p>A position is a job's number followed by a counter. As a key it keeps each job's rows together
 * and in order, so writing them only ever appends, which hashed ids would not.
 */
public sealed interface Row extends Instruction {
  /** How many low bits of a position are the counter. */
  int COUNTER_BITS = 40;

  static long firstPosition(long jobNumber) {
    return jobNumber << COUNTER_BITS;
  }

  record JobAccepted(JobSpec job, long number, boolean attached, long time) implements Row {}

  /** A run takes the job up again, perhaps with other code or arguments. */
  record JobResumed(JobSpec job) implements Row {}

  record JobPurged(JobId job) implements Row {}

  /** {@code replacesBelow} if what was kept under the order can go. */
  record Keep(long position, JobId job, OrderId parent, Kept order, boolean replacesBelow)
      implements Row {}

  /** The main order has gone to a client. Its output is what follows {@code outputAfter}. */
  record JobStarted(JobId job, long outputAfter) implements Row {}

  record JobEnded(JobId job, Ending ending, long time) implements Row {}

  /**
   * An order as it now stands.
   *
   * @param isNew whether this is the first time that it is written
   * @param isFinal whether it has finished, and is no guess that may yet be recorded as cancelled.
   *     Its bindings come next.
   */
  record Order(
      long position,
      boolean isNew,
      boolean isFinal,
      OrderHeader header,
      List<Input> inputs,
      int outputs,
      OrderState state,
      @Nullable String client,
      int attempts,
      long recorded,
      long started,
      long ended,
      @Nullable String failure)
      implements Row {}

  /**
   * An unready id is bound: to a value, to another unready id, or (null) to its order's failure.
   */
  record Binding(long position, int output, @Nullable Input target) implements Row {}

  record Portions(long position, List<PortionTime> times) implements Row {}

  record Data(JobId job, Payload.Stored value) implements Row {}

  record Pattern(JobId job, AccessPattern pattern) implements Row {}

  record Trace(JobId job, Segment segment) implements Row {}

  record Shelve(Shelved item) implements Row {}

  record Unshelve(JobId space) implements Row {}

  /** To be added to what the store has. */
  record Count(JobId job, String client, String procedure, long made, long ran) implements Row {
    public Count plus(Count more) {
      return new Count(job, client, procedure, made + more.made, ran + more.ran);
    }
  }

  record Console(long position, Printed printed) implements Row {}
}
