package dev.behest.client.files;

import dev.behest.client.files.Tree.Use;
import dev.behest.client.transfer.WorkArea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the paths in the outputs of an order that has ended into trees. */
public final class Harvest {
  private final Stage stage;
  private final WorkArea area;
  private final boolean isCallerHere;

  /** Each file is taken over once, however many paths lead to it. */
  private final Map<Path, Content> taken = new HashMap<>();

  Harvest(Stage stage, WorkArea area, boolean isCallerHere) {
    this.isCallerHere = isCallerHere;
    this.stage = stage;
    this.area = area;
  }

  /** What the order has left at one of its {@code @Out} paths. */
  public Tree output(Tree given) {
    Path path = stage.pathOf(given.name());
    return isUnwritten(path)
        ? new Tree(given.name(), given.where(), Use.UNTOUCHED, List.of(), null)
        : new Tree(given.name(), given.where(), Use.READ, entries(path), null);
  }

  /** For a path in a value that goes back to the caller. */
  public Tree result(Path path) {
    String name = stage.callersName(path);
    String inStage = stage.relative(path);
    String where = Snapshots.where(path).toString();
    if (stage.isShared(path)) {
      return stage.snapshot(path, Use.IN_PLACE);
    } else if (name != null && inStage == null) {
      return stage.snapshot(path, Use.READ);
    } else if (name != null) {
      return stage.covers(path) && !isUnwritten(path)
          ? new Tree(name, "", Use.READ, entries(path), null)
          : new Tree(name, "", Use.UNTOUCHED, List.of(), null);
    } else if (inStage != null) {
      return new Tree(inStage, "", Use.MADE, entries(path), null);
    } else if (!Files.exists(path)) {
      return new Tree(path.toString(), where, Use.UNTOUCHED, List.of(), null);
    }
    return isCallerHere
        ? stage.snapshot(path, Use.FOUND)
        : new Tree(path.toString(), where, Use.FOUND, entries(path), null);
  }

  private static boolean isUnwritten(Path path) {
    try {
      return Stage.isUnwritten(path);
    } catch (IOException e) {
      throw new FileException("Cannot read " + path, e);
    }
  }

  private List<Tree.Entry> entries(Path path) {
    return stage.entries(
        path,
        (file, _) -> {
          Path real = file.toRealPath();
          Content content = taken.get(real);
          if (content == null) {
            content = Content.takeOver(real, stage.holds(real), area);
            taken.put(real, content);
          } else {
            content.share();
          }
          return content;
        });
  }
}
