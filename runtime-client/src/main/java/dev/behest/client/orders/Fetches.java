package dev.behest.client.orders;

import dev.behest.client.recording.Stopwatch;
import dev.behest.client.transfer.FetchListener;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.trace.Mark;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Charges the wait for a value to transfer, and records each value that arrives. */
record Fetches(Function<JobId, @Nullable Job> jobs) implements FetchListener {
  private static final Mark.Hits FOUND = new Mark.Hits(0, 0, 1, 0);
  private static final Mark.Hits NOT_FOUND_AFTER_ALL = new Mark.Hits(0, 0, -1, 1);

  @Override
  public void beginWait() {
    Stopwatch watch = turn(Mark.Use.COMPUTE, Mark.Use.FETCH);
    if (watch != null) {
      watch.recorder.count(FOUND);
    }
  }

  @Override
  public void endWait() {
    turn(Mark.Use.FETCH, Mark.Use.COMPUTE);
  }

  @Override
  public void arrived(JobId id, Payload.Stored value, @Nullable String from, long nanos) {
    Job job = jobs.apply(id);
    Strand strand = Strand.current();
    if (job != null) {
      job.recorder.moved(value, from, nanos);
      if (strand != null && strand.meter.use() == Mark.Use.FETCH) {
        job.recorder.count(NOT_FOUND_AFTER_ALL);
      }
    }
  }

  private static @Nullable Stopwatch turn(Mark.Use from, Mark.Use to) {
    Strand strand = Strand.current();
    Stopwatch watch = strand == null || strand.meter.use() != from ? null : strand.meter.watch();
    if (strand != null && watch != null) {
      strand.meter.charge(watch, to, strand.lane());
    }
    return watch;
  }
}
