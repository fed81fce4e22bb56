package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Snapshots;
import dev.behest.client.files.Tree;
import dev.behest.codegen.files.FileUse;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one running order's pending calls will write, and those that they read. What an
 * order writes lands when it settles, so the caller's files are only ever in a state that plain
 * {@code java} passes through. Belongs to the order's thread.
 */
final class PendingFiles {
  /** {@code isFirst} if no earlier write to the path was pending. */
  private record Write(LocalOrder order, FileArguments.Target target, boolean isFirst) {}

  /** The last write to each path. They are sorted so that those under a directory are together. */
  private final NavigableMap<String, Write> writes = new TreeMap<>();

  /** For each path, the last order that reads it and might return it. */
  private final Map<Path, LocalOrder> returners = new HashMap<>();

  private boolean hasLookedBack;
  private @Nullable LocalOrder lastWriter;

  /** The last that takes no file, and is seen to write one by name, or to start a program. */
  private @Nullable LocalOrder lastWriterByName;

  /** The last that might write any file at all. */
  private @Nullable LocalOrder lastUnclear;

  /** To be called before an order that names no file is made. It may open one by name. */
  void awaitWritersFor(LinkedProcedure procedure) {
    if (isPending(lastWriter)
        && (procedure.fileUse().startsPrograms() || !procedure.fileUse().byName().isEmpty())) {
      settle(lastWriter);
    }
  }

  void awaitWritersByName(MethodScope scope) {
    if (!hasLookedBack) {
      hasLookedBack = true;
      for (Pending entry = scope.first(); entry != null; entry = entry.later) {
        if (entry instanceof LocalOrder order && order.fileArguments == null) {
          add(order);
        }
      }
    }
    settle(lastWriterByName);
  }

  void add(LocalOrder order) {
    FileUse use = order.procedure().fileUse();
    FileArguments files = order.fileArguments;
    boolean writesByName = use.writesByName() || use.startsPrograms();
    lastUnclear = files == null || writesByName ? order : lastUnclear;
    if (files == null) {
      lastWriterByName = writesByName ? order : lastWriterByName;
      return;
    }
    files.targets.forEach(
        target ->
            writes.compute(
                target.where().toString(),
                (_, earlier) -> new Write(order, target, earlier == null)));
    lastWriter = files.targets.isEmpty() ? lastWriter : order;
    if (!order.type().isPrimitive() && order.type() != String.class) {
      files.lent.forEach(path -> returners.put(path, order));
    }
  }

  /** The order has settled, or never will. */
  void remove(FileArguments files) {
    files.targets.forEach(
        target ->
            writes.computeIfPresent(
                target.where().toString(), (_, last) -> last.order == files.order ? null : last));
    files.lent.forEach(path -> returners.remove(path, files.order));
  }

  /** What a pending order will leave at the path, if that will be all there is at it. */
  @Nullable Output outputAt(Path path, Path where, Supplier<Tree> now) {
    List<Write> all = overlapping(where);
    Write only = all.size() == 1 ? all.getFirst() : null;
    if (only == null
        || !only.isFirst
        || !only.target.path().equals(path)
        || only.target.given().isDirectory()) {
      return null;
    }
    only.order.isFileOutputRead = true;
    Derived.Out written = new Derived.Out(only.order, only.target.output());
    var _ = written.follow();
    return only.target.given().entries().isEmpty()
        ? written
        : new Derived.Overwritten(written, Encoded.ofFiles(List.of(now.get()))).follow();
  }

  /** Waits until the path is as a call that puts it to that use would find it. */
  void await(Path where, Tree.Use use) {
    for (Write write : overlapping(where)) {
      // Writes land in turn, so one need only know whether there is a file or a directory.
      if (use != Tree.Use.WRITE || !Files.exists(write.target.where())) {
        settle(write.order);
      }
    }
    for (Path at = where;
        (use == Tree.Use.WRITE || use == Tree.Use.UPDATE) && at != null;
        at = at.getParent()) {
      settle(returners.get(at));
    }
  }

  /** Waits for what might change the answer to a question about the path. */
  void lookAt(Path path, MethodScope scope) {
    awaitWritersByName(scope);
    settle(lastUnclear);
    if (!writes.isEmpty()) {
      await(Snapshots.where(path), Tree.Use.READ);
    }
  }

  private List<Write> overlapping(Path where) {
    String inside = where.getParent() == null ? where.toString() : where + File.separator;
    List<Write> found =
        new ArrayList<>(writes.subMap(inside, inside + Character.MAX_VALUE).values());
    for (Path at = where; at != null && !writes.isEmpty(); at = at.getParent()) {
      Stream.ofNullable(writes.get(at.toString())).forEach(found::add);
    }
    return found;
  }

  private static boolean isPending(@Nullable LocalOrder order) {
    return order != null && order.backlog != null;
  }

  /** One that has become an explicit future keeps its failure for whoever gets it. */
  private static void settle(@Nullable LocalOrder order) {
    if (order != null && order.backlog instanceof MethodScope scope) {
      scope.settleThrough(order);
    } else if (isPending(order)) {
      var _ = requireNonNull(order).join();
    }
  }
}
