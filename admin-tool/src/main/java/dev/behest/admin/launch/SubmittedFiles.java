package dev.behest.admin.launch;

import dev.behest.client.files.Snapshots;
import dev.behest.client.files.Tree;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.files.FileCalls;
import dev.behest.hook.Procedure;
import dev.behest.protocol.RefusedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;

/** The files that a submitted job's arguments name. */
final class SubmittedFiles {
  private SubmittedFiles() {}

  /** Returns none if the entry takes none. */
  static List<Tree> of(DeclaredProcedure entry, List<String> arguments, List<String> sharedPaths) {
    Map<String, Tree> trees = new LinkedHashMap<>();
    List<Type> types = entry.operands();
    for (int i = 0; i < arguments.size(); i++) {
      int parameter = Math.min(i, types.size() - 1);
      Type type = types.get(parameter);
      if (FileCalls.isFile(type.getSort() == Type.ARRAY ? type.getElementType() : type)) {
        Tree tree = treeOf(Path.of(arguments.get(i)), entry, parameter, sharedPaths);
        trees.merge(
            tree.name(),
            tree,
            (old, now) ->
                old.use() == now.use() ? old : Snapshots.of(Path.of(now.name()), Tree.Use.UPDATE));
      }
    }
    return List.copyOf(trees.values());
  }

  private static Tree treeOf(
      Path path, DeclaredProcedure entry, int parameter, List<String> sharedPaths) {
    if (entry.writesFile(parameter) && entry.modes().get(parameter) == Procedure.Mode.OUT) {
      // It comes back by way of 'result --output', so a file that is there now is not in its way.
      Tree target = Snapshots.of(path, Tree.Use.WRITE);
      return target.isDirectory()
          ? target
          : new Tree(target.name(), target.where(), target.use(), List.of(), null);
    } else if (!Files.exists(path)) {
      throw new RefusedException("There is no file " + path + ", which the job is to be given.");
    } else if (entry.writesFile(parameter)) {
      return Snapshots.of(path, Tree.Use.UPDATE);
    } else if (sharedPaths.stream().anyMatch(Snapshots.where(path)::startsWith)) {
      return Snapshots.of(path, Tree.Use.IN_PLACE);
    }
    return Snapshots.of(path, entry.streams(parameter) ? Tree.Use.STREAM : Tree.Use.READ);
  }
}
