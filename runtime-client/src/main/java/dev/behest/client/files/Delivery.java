package dev.behest.client.files;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Tree.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Gives a program its own copies of the files in a result. */
public final class Delivery {
  private Delivery() {}

  /**
   * Returns the path for each name.
   *
   * @param scratch makes a directory that lasts as long as the order that asks
   * @param lasts whether a file that was not in a scratch directory must outlast the job
   */
  public static Map<String, Path> of(
      List<Tree> trees, Copier copier, Supplier<Path> scratch, boolean lasts) {
    Map<String, Path> paths = new HashMap<>();
    Map<Boolean, Mirror> mirrors = new HashMap<>();
    List<String> names = trees.stream().map(Tree::name).toList();
    for (Tree tree : trees) {
      try {
        // The last holds if the order ran on this machine.
        if (tree.isCallers()
            || tree.source() != null
            || (tree.use() == Use.FOUND
                && Snapshots.of(Path.of(tree.name()), Use.FOUND).hasSameFilesAs(tree))) {
          paths.put(tree.name(), Path.of(tree.name()));
          continue;
        }
        boolean isKept = lasts && tree.use() == Use.FOUND;
        if (!mirrors.containsKey(isKept)) {
          mirrors.put(
              isKept,
              new Mirror(isKept ? Files.createTempDirectory("behest") : scratch.get(), names));
        }
        Path path = requireNonNull(mirrors.get(isKept)).place(tree.name(), true);
        copier.copy(tree, path.normalize(), Copier.Mode.OWN);
        paths.put(tree.name(), path);
      } catch (IOException e) {
        throw new FileException("Cannot fetch " + Path.of(tree.name()).getFileName(), e);
      }
    }
    return paths;
  }
}
