package dev.behest.server;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.DataDirectory;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers the calls about data, and turns a failing disk or store into a refusal. */
final class DataDesk {
  private interface Work<T extends @Nullable Object> {
    T run() throws IOException;
  }

  private interface Action {
    void run() throws IOException;
  }

  private final DataDirectory code;
  private final ResultCache cache;
  private final JobValues values;
  private final Shelf shelf;
  private final Predicate<JobId> isLive;

  DataDesk(
      DataDirectory code,
      ResultCache cache,
      JobValues values,
      Shelf shelf,
      Predicate<JobId> isLive) {
    this.code = code;
    this.cache = cache;
    this.values = values;
    this.shelf = shelf;
    this.isLive = isLive;
  }

  boolean has(@Nullable JobId space, DataId id) {
    DataDirectory directory = directory(space);
    return (space == null || shelf.has(space))
        ? directory.has(id)
        : call(() -> values.has(space, id));
  }

  boolean hasValues(JobId job, Kept order) {
    return !(order instanceof Kept.Result result)
        || result.outputs().stream()
            .flatMap(Payload::stored)
            .allMatch(value -> call(() -> values.has(job, value.id())));
  }

  void write(@Nullable JobId space, DataId id, long offset, byte[] chunk) {
    run(() -> directory(space).write(id, offset, chunk));
  }

  void seal(@Nullable JobId space, DataId id) {
    run(() -> directory(space).seal(id, space == null || shelf.has(space)));
  }

  byte[] read(@Nullable JobId space, DataId id, Ranges ranges) {
    return call(() -> directory(space).read(id, ranges));
  }

  @Nullable List<Payload> readCache(JobId job, DataId key) {
    requireLive(job);
    return DataDesk.<@Nullable List<Payload>>call(() -> cache.read(key, values.store(), job));
  }

  void writeCache(JobId job, DataId key, List<Payload> outputs) {
    requireLive(job);
    run(() -> cache.write(key, outputs, values.store(), job));
  }

  void dropDamaged(JobId job) {
    run(() -> values.dropDamaged(job));
  }

  void unshelve(JobId space) {
    run(() -> shelf.remove(space));
  }

  /** Deletes all that an ended job has in any store. */
  void purge(JobId job) {
    shelf.of(job).forEach(item -> unshelve(item.place().space()));
    run(() -> values.drop(job));
  }

  private DataDirectory directory(@Nullable JobId space) {
    if (space != null && !shelf.has(space)) {
      requireLive(space);
    }
    return space == null ? code : values.directory(space);
  }

  private void requireLive(JobId job) {
    if (!isLive.test(job)) {
      throw new RefusedException("Job " + job + " has ended.");
    }
  }

  private static void run(Action action) {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  private static <T extends @Nullable Object> T call(Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new RefusedException(
          "The server cannot use its files: "
              + (e instanceof FileSystemException ? e : e.getMessage()));
    }
  }
}
