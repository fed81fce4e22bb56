package dev.behest.server.simulation;

import static dev.behest.server.simulation.World.check;

import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.server.Switchboard;
import dev.behest.server.book.Event;
import dev.behest.server.book.Instruction;
import dev.behest.server.book.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store that is its list of rows. A crash loses some of the groups that were never synced. */
final class FakeDisk implements Switchboard.Disk {
  private static final class StoredJob {
    final Row.JobAccepted accepted;
    @Nullable Ending ending;
    long nextPosition;

    StoredJob(Row.JobAccepted accepted) {
      this.accepted = accepted;
      this.nextPosition = Row.firstPosition(accepted.number());
    }

    Event.Restored restored() {
      return new Event.Restored(accepted.job(), accepted.attached(), nextPosition);
    }
  }

  private final Consumer<List<Row>> observer;
  private final List<List<Row>> groups = new ArrayList<>();
  private final Map<JobId, StoredJob> jobs = new LinkedHashMap<>();
  private final List<StoredJob> byNumber = new ArrayList<>();
  private final Map<OrderId, List<Kept>> kept = new HashMap<>();
  private int synced;

  FakeDisk(Consumer<List<Row>> observer) {
    this.observer = observer;
  }

  @Override
  public void write(List<Row> rows) {
    if (!rows.isEmpty()) {
      groups.add(rows);
      rows.forEach(this::apply);
      observer.accept(rows);
    }
  }

  @Override
  public boolean has(JobId job) {
    return jobs.containsKey(job);
  }

  @Override
  public @Nullable Ending endingOf(JobId job) {
    sync();
    return has(job) ? jobs.get(job).ending : null;
  }

  @Override
  public Event.@Nullable Restored reopenRun(JobId job) {
    return has(job) && jobs.get(job).accepted.attached() ? jobs.get(job).restored() : null;
  }

  @Override
  public void cleanUp(Instruction.CleanUp end) {}

  List<Kept> kept(OrderId parent) {
    return List.copyOf(kept.getOrDefault(parent, List.of()));
  }

  void sync() {
    synced = groups.size();
  }

  void crash(World world) {
    int left = Math.max(synced, groups.size() - world.between(0, 12));
    groups.subList(left, groups.size()).clear();
    jobs.clear();
    byNumber.clear();
    kept.clear();
    groups.forEach(rows -> rows.forEach(this::apply));
    sync();
  }

  long lastJobNumber() {
    return byNumber.size();
  }

  List<Event.Restored> unfinished() {
    return byNumber.stream().filter(job -> job.ending == null).map(StoredJob::restored).toList();
  }

  private void apply(Row row) {
    switch (row) {
      case Row.JobAccepted accepted -> {
        check(!has(accepted.job().id()), "A job is accepted twice", accepted);
        check(accepted.number() == byNumber.size() + 1, "A job is misnumbered", accepted);
        byNumber.add(new StoredJob(accepted));
        jobs.put(accepted.job().id(), byNumber.getLast());
      }
      case Row.JobResumed resumed -> {
        StoredJob job = jobs.get(resumed.job().id());
        check(job.ending == null || job.ending.exitCode() != 0, "A result is lost", resumed);
        job.ending = null;
      }
      case Row.JobEnded ended -> {
        check(jobs.get(ended.job()).ending == null, "A job ends twice", ended);
        jobs.get(ended.job()).ending = ended.ending();
      }
      case Row.Order order when order.isNew() -> take(order.position(), order.outputs(), row);
      case Row.Keep keep -> {
        take(keep.position(), 1, row);
        kept.computeIfAbsent(keep.parent(), _ -> new ArrayList<>()).add(keep.order());
        if (keep.replacesBelow()) {
          kept.remove(keep.order().id());
        }
      }
      default -> {}
    }
  }

  /** Positions are primary keys, so using one twice would stop the real journal. */
  private void take(long position, int count, Row row) {
    StoredJob job = byNumber.get((int) (position >> Row.COUNTER_BITS) - 1);
    check(position >= job.nextPosition, "A position is used twice", row);
    job.nextPosition = position + Math.max(1, count);
  }
}
