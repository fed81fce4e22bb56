package dev.behest.client.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.client.files.Tree.Use;
import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files of one running order: its inputs, the places for its outputs, and its scratch
 * directories. An input of the same process, or under a shared path, is used where it lies.
 */
public final class Stage {
  /** The order's surroundings. */
  public interface Host {
    Carrier carrier();

    Copier copier();

    /** Whether every client sees the path alike. */
    boolean isShared(Path where);

    /** Whether this one may see it as the caller does. */
    boolean isMounted(Path where);

    /** Returns a path that fetches what is read of the file. {@code whole} makes a real one. */
    Path stream(Tree file, Supplier<Path> whole);
  }

  /** The time of an empty file that stands for an output which exists already. */
  private static final FileTime UNWRITTEN = FileTime.fromMillis(0);

  private record Staged(Stamp stamp, @Nullable Content content) {}

  private final Host host;
  private final Map<String, Path> callers = new HashMap<>();
  private final List<Tree> inPlace = new ArrayList<>();
  private final List<Path> outputs = new ArrayList<>();
  private final Map<Path, Staged> inputs = new ConcurrentHashMap<>();
  private final List<Mirror> mirrors = new CopyOnWriteArrayList<>();
  private final List<Path> scratch = new CopyOnWriteArrayList<>();
  private @Nullable Mirror ofCaller;
  private @Nullable Path root;

  public Stage(Host host) {
    this.host = host;
  }

  /** Readies the paths that the caller has names for. The first tree of a name counts. */
  public void open(List<Tree> trees) {
    for (Tree tree : trees.stream().sorted(Comparator.comparing(it -> !it.isWritten())).toList()) {
      try {
        if (!callers.containsKey(tree.name())) {
          callers.put(
              tree.name(), liesInPlace(tree) ? inPlace(tree) : stage(tree, callersMirror(trees)));
        }
      } catch (IOException e) {
        throw new FileException("Cannot fetch " + tree.name(), e);
      }
    }
  }

  /** Readies the files of one result that the order is given, and finds all that it names. */
  public Function<String, Path> namesOf(List<Tree> result, boolean streams) {
    List<Tree> made = result.stream().filter(tree -> !tree.isCallers()).toList();
    Map<String, Path> own = new HashMap<>();
    try {
      Mirror mirror = made.isEmpty() ? null : newMirror(made);
      for (Tree tree : made) {
        own.put(
            tree.name(), stage(tree.as(streams ? Use.STREAM : Use.READ), requireNonNull(mirror)));
      }
    } catch (IOException e) {
      throw new FileException("Cannot fetch a file that an order has returned", e);
    }
    return name -> own.containsKey(name) ? own.get(name) : requireNonNull(callers.get(name), name);
  }

  /** A new, empty directory. */
  public synchronized Path scratch() {
    try {
      scratch.add(Files.createDirectory(root().resolve("s" + scratch.size())));
      return scratch.getLast();
    } catch (IOException e) {
      throw new FileException("Cannot make a scratch directory", e);
    }
  }

  /** What a path of the order's stands for. An input that it passes on is not read again. */
  public Tree snapshot(Path path, Use use) {
    boolean isShallow = use == Use.WRITE || use == Use.IN_PLACE;
    List<Tree.Entry> entries = isShallow ? Snapshots.rootOf(path) : entries(path, Content::lent);
    return new Tree(path.toString(), Snapshots.where(path).toString(), use, entries, path);
  }

  /** The text, with the caller's names in place of the order's own. */
  public String inCallersWords(String text) {
    return ofCaller == null ? text : ofCaller.inCallersWords(text);
  }

  public boolean renames() {
    return ofCaller != null;
  }

  /** Fails the order if it, or another program, has changed what it was only to read. */
  public void check() {
    for (Tree tree : inPlace) {
      if (!tree.isStillAs(snapshot(requireNonNull(tree.source()), tree.use()))) {
        throw Tree.changed(tree.name());
      }
    }
    for (Mirror mirror : mirrors) {
      try {
        Snapshots.walk(mirror.root, null)
            .forEach(
                (path, found) -> {
                  if (!found.isDirectory() && !inputs.containsKey(path) && !isOutput(path)) {
                    throw written(path, mirror);
                  }
                });
      } catch (IOException e) {
        throw new FileException("Cannot check the order's files", e);
      }
      inputs.forEach(
          (path, staged) -> {
            if (path.startsWith(mirror.root) && !staged.stamp.fits(path)) {
              throw written(path, mirror);
            }
          });
    }
  }

  /** Takes the order's files out of the stage, once it has ended. */
  public Harvest harvest(boolean isCallerHere) {
    return new Harvest(this, host.carrier().area(), isCallerHere);
  }

  public void close() {
    try {
      if (root != null) {
        Directories.delete(root);
      }
    } catch (IOException | UncheckedIOException e) {
      // A program that the order started is still at work. The rest goes with the client.
    }
  }

  /** Where the order has the caller's path. */
  Path pathOf(String name) {
    return requireNonNull(callers.get(name));
  }

  /** The caller's name for a path of the order's, or null if it has none. */
  @Nullable String callersName(Path path) {
    String mirrored = ofCaller == null ? null : ofCaller.nameOf(path);
    boolean isInPlace =
        callers.entrySet().stream()
            .anyMatch(
                it ->
                    it.getValue().toString().equals(it.getKey()) && path.startsWith(it.getValue()));
    return mirrored != null ? mirrored : isInPlace ? path.toString() : null;
  }

  /** Whether the order has all that the caller has at the path. */
  boolean covers(Path path) {
    return callers.values().stream()
        .anyMatch(given -> path.normalize().startsWith(given.normalize()));
  }

  /** The path from the stage's root, or null if it is not in the stage. */
  synchronized @Nullable String relative(Path path) {
    return root != null && path.startsWith(root) ? root.relativize(path).toString() : null;
  }

  synchronized boolean holds(Path realPath) throws IOException {
    return root != null && realPath.startsWith(root.toRealPath());
  }

  public boolean isShared(Path path) {
    return relative(path) == null
        && !path.startsWith(host.carrier().area().parent())
        && host.isShared(Snapshots.where(path));
  }

  boolean isOutput(Path path) {
    return outputs.stream().anyMatch(path.normalize()::startsWith);
  }

  static boolean isUnwritten(Path output) throws IOException {
    return Files.isRegularFile(output)
        && Files.size(output) == 0
        && Files.getLastModifiedTime(output).equals(UNWRITTEN);
  }

  List<Tree.Entry> entries(Path path, Snapshots.Contents others) {
    return Snapshots.entries(
        path,
        host.carrier().area().parent().getParent(),
        (file, stamp) -> {
          Staged staged = inputs.get(file.normalize());
          return staged != null && staged.content != null && staged.stamp.equals(stamp)
              ? staged.content
              : others.of(file, stamp);
        });
  }

  private boolean liesInPlace(Tree tree) {
    if (tree.use() == Use.IN_PLACE) {
      return true;
    } else if (tree.use() != Use.READ) {
      return false;
    }
    // So that an exception names the path as the caller does.
    return tree.source() != null
        || (tree.entries().isEmpty() && !Files.exists(Path.of(tree.name())))
        || hasSameHere(tree);
  }

  private boolean hasSameHere(Tree tree) {
    Path where = Path.of(tree.where());
    return !tree.where().isEmpty()
        && host.isMounted(where)
        && snapshot(where, tree.use()).hasSameFilesAs(tree);
  }

  private Path inPlace(Tree tree) {
    Path named = requireNonNullElse(tree.source(), Path.of(tree.name()));
    Path where = Path.of(tree.where());
    boolean isMissing = tree.entries().isEmpty();
    Path path =
        tree.source() != null || isMissing || Snapshots.where(named).equals(where) ? named : where;
    if (tree.use() == Use.IN_PLACE && !isMissing && !Files.exists(path)) {
      throw new FileException(
          where + " is under a --shared-path, but one of the clients does not have it.");
    } else if (tree.use() != Use.IN_PLACE) {
      inPlace.add(tree.source() != null ? tree : snapshot(path, tree.use()));
    }
    return path;
  }

  private Path stage(Tree tree, Mirror mirror) throws IOException {
    if (tree.use() == Use.UNTOUCHED) {
      throw new FileException(
          tree.name()
              + " was passed on from an order that has neither written it nor been given it. Use it in the caller first.");
    }
    Path path = mirror.place(tree.name(), true);
    Path normal = path.normalize();
    if (tree.isWritten()) {
      outputs.add(normal);
      host.copier().copy(tree, normal, Copier.Mode.OWN);
      if (tree.use() == Use.WRITE && Files.isRegularFile(normal)) {
        Files.setLastModifiedTime(normal, UNWRITTEN);
      } else if (tree.use() == Use.WRITE_NOWHERE) {
        var _ = requireNonNull(normal.getParent()).toFile().delete();
      }
    } else if (tree.use() == Use.STREAM && tree.entries().size() == 1 && tree.size() > 0) {
      return host.stream(tree, () -> copyIn(tree, normal));
    } else {
      copyIn(tree, normal);
    }
    return path;
  }

  private synchronized Path copyIn(Tree tree, Path path) {
    try {
      host.copier().copy(tree, path, Copier.Mode.READ_ONLY);
      for (Tree.Entry entry : tree.entries()) {
        Path file = entry.under(path);
        if (entry.kind() != Tree.Kind.DIRECTORY && isOutput(file) && !inputs.containsKey(file)) {
          // A link into the cache must not be written through.
          Path copy = Files.move(file, host.carrier().area().fresh());
          Files.copy(copy, file).toFile().setWritable(true);
          Files.delete(copy);
        } else if (entry.kind() != Tree.Kind.DIRECTORY) {
          inputs.put(file, new Staged(Stamp.of(file), entry.content()));
        }
      }
      return path;
    } catch (IOException e) {
      throw new FileException("Cannot fetch " + tree.name(), e);
    }
  }

  private Mirror callersMirror(List<Tree> trees) throws IOException {
    if (ofCaller == null) {
      ofCaller = newMirror(trees);
    }
    return ofCaller;
  }

  private Mirror newMirror(List<Tree> trees) throws IOException {
    mirrors.add(
        new Mirror(root().resolve("m" + mirrors.size()), trees.stream().map(Tree::name).toList()));
    return mirrors.getLast();
  }

  private synchronized Path root() throws IOException {
    if (root == null) {
      root = Files.createDirectory(host.carrier().area().fresh());
    }
    return root;
  }

  private static IllegalStateException written(Path path, Mirror mirror) {
    return new IllegalStateException(
        ("[WritesParameter] The order wrote or deleted %s, of which it has only a copy. Pass that path as a"
                + " parameter marked @Out or @InOut, or write to Orders.scratch().")
            .formatted(mirror.inCallersWords(path.toString())));
  }
}
