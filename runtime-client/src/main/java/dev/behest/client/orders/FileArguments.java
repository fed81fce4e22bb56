package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Content;
import dev.behest.client.files.Landing;
import dev.behest.client.files.Snapshots;
import dev.behest.client.files.Tree;
import dev.behest.client.files.Tree.Use;
import dev.behest.client.streams.StreamedPath;
import dev.behest.client.values.Captured;
import dev.behest.hook.Procedure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one call names, as they are at the call. They go to the order as further inputs: a
 * list of them, and the output of each earlier order that is still writing one.
 */
final class FileArguments {
  /** A path that the order writes. {@code given} is what it finds there. */
  record Target(Path path, Path where, Tree given, int output) {}

  final LocalOrder order;
  final List<Target> targets = new ArrayList<>();

  /** The caller's own files that the order reads, which nothing may change until it has ended. */
  final List<Path> lent = new ArrayList<>();

  private final List<Tree> trees = new ArrayList<>();
  private final List<Output> later = new ArrayList<>();
  private final OrderFiles caller;

  private FileArguments(LocalOrder order) {
    this.order = order;
    this.caller = requireNonNull(order.parent).files();
  }

  /**
   * Returns null if the call names no file. It waits for the orders that have yet to leave those as
   * the call would find them, unless it is a guess, which its claim checks.
   */
  static @Nullable FileArguments of(
      LocalOrder order, Captured captured, @Nullable MethodScope scope) {
    LinkedProcedure procedure = order.procedure();
    Map<Path, Use> uses = null;
    for (int i = 0; i < procedure.arity; i++) {
      for (Path path : captured.paths(i)) {
        uses = uses == null ? new LinkedHashMap<>() : uses;
        uses.merge(path, useOf(procedure, i), FileArguments::both);
      }
    }
    if (uses == null) {
      return null;
    }
    FileArguments files = new FileArguments(order);
    if (scope != null) {
      files.caller.pending.awaitWritersByName(scope);
    }
    uses.forEach((path, use) -> files.add(path, use, scope != null));
    for (int i = 0; i < procedure.fileOuts.length; i++) {
      for (Path path : captured.paths(procedure.fileOuts[i])) {
        Tree given =
            files.trees.stream()
                .filter(tree -> tree.name().equals(path.toString()))
                .findFirst()
                .orElseThrow();
        files.targets.add(
            new Target(path, Path.of(given.where()), given, order.firstFileOutput() + i));
      }
    }
    return files;
  }

  @Nullable Object[] addTo(@Nullable Object[] inputs) {
    List<@Nullable Object> all = new ArrayList<>();
    Collections.addAll(all, inputs);
    for (List<Tree> kind :
        trees.stream()
            .collect(Collectors.partitioningBy(tree -> tree.use() == Use.STREAM))
            .values()) {
      if (!kind.isEmpty()) {
        all.add(Encoded.ofFiles(kind));
      }
    }
    all.addAll(later);
    order.inputBytes +=
        Attachments.BYTES_AN_ENTRY * trees.stream().mapToLong(tree -> tree.entries().size()).sum();
    if (order.job().slots.isEmpty()) {
      // It is sure to travel. Hashing on the sending thread would hold the earlier orders up.
      trees.stream()
          .flatMap(Tree::contents)
          .forEach(content -> content.id(order.job().outside.values()));
    }
    return all.toArray();
  }

  /** Puts what the order has written at the caller's paths. It must have succeeded. */
  void land() {
    Job job = order.job();
    Set<Path> landed = new HashSet<>();
    for (Target target : targets) {
      Encoded written = (Encoded) requireNonNull(order.otherOutputs.get(target.output - 1));
      if (landed.add(target.where)) {
        if (order.isFileOutputRead) {
          requireNonNull(written.files).contents.forEach(Content::share);
        }
        Landing.land(written.trees(job).getFirst(), target.given, target.path, job.copier());
      }
    }
  }

  private static Use useOf(LinkedProcedure procedure, int parameter) {
    if (Arrays.stream(procedure.fileOuts).noneMatch(index -> index == parameter)) {
      return procedure.streams[parameter] ? Use.STREAM : Use.READ;
    }
    boolean isInOut =
        procedure.procedure.parameters().get(parameter).mode() == Procedure.Mode.IN_OUT;
    return isInOut || procedure.fileUse().keepsOutput() ? Use.UPDATE : Use.WRITE;
  }

  private static Use both(Use one, Use other) {
    boolean writes = Stream.of(one, other).anyMatch(use -> use == Use.WRITE || use == Use.UPDATE);
    return one == other ? one : writes ? Use.UPDATE : Use.READ;
  }

  private void add(Path path, Use use, boolean waits) {
    if (path instanceof StreamedPath streamed) {
      trees.add(streamed.tree().as(use));
      return;
    }
    Path where = Snapshots.where(path);
    boolean reads = use == Use.READ || use == Use.STREAM;
    Output coming =
        waits && reads
            ? caller.pending.outputAt(path, where, () -> caller.stage.snapshot(path, Use.READ))
            : null;
    if (coming != null) {
      trees.add(
          new Tree(
              path.toString(),
              where.toString(),
              use == Use.READ ? Use.READ_LATER : Use.STREAM_LATER,
              List.of(),
              null));
      later.add(coming);
      lent.add(where);
      return;
    } else if (waits) {
      caller.pending.await(where, use);
    }
    Tree tree =
        caller.stage.snapshot(path, reads && caller.stage.isShared(path) ? Use.IN_PLACE : use);
    trees.add(!reads && waits && lacksDirectory(where) ? tree.as(Use.WRITE_NOWHERE) : tree);
    if (use != Use.WRITE) {
      lent.add(where);
    }
  }

  /** An earlier order may be making it. One that makes it itself need not wait to know. */
  private boolean lacksDirectory(Path where) {
    Path parent = where.getParent();
    if (parent == null
        || Files.isDirectory(parent)
        || order.procedure().fileUse().makesDirectories()) {
      return false;
    }
    caller.pending.await(parent, Use.READ);
    return !Files.isDirectory(parent);
  }
}
