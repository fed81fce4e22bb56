package dev.behest.client.orders;

import dev.behest.client.code.EntryPoint;
import dev.behest.client.files.FileException;
import dev.behest.client.files.Shelving;
import dev.behest.client.files.Stage;
import dev.behest.client.files.Tree;
import dev.behest.client.values.CannotTravelException;
import dev.behest.protocol.Shelved;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of a submitted job's entry, which come from the server's shelf and go back to it. */
final class EntryFiles implements EntryPoint.Handling {
  private final LocalOrder order;
  private final Job job;
  private @Nullable List<Tree> given;

  EntryFiles(LocalOrder main) {
    this.order = main;
    this.job = main.job();
  }

  @Override
  public Path pathOf(String name) {
    Stage stage = order.files().stage;
    if (given == null) {
      Shelved item = job.outside.shelving().find(job.spec.id(), Shelved.Role.INPUT);
      if (item == null) {
        throw new FileException("The files that were submitted with the job have been removed.");
      }
      job.hasRenamed = true;
      given = Shelving.treesOf(item);
      stage.open(given);
    }
    return stage.namesOf(List.of(), false).apply(name);
  }

  @Override
  public String keep(@Nullable Object result, String text) {
    if (order.futures != null) {
      order.futures.settle();
    }
    List<Tree> outputs = new ArrayList<>();
    if (given != null) {
      order.files().stage.check();
      given.stream()
          .filter(Tree::isWritten)
          .forEach(tree -> outputs.add(order.files().harvest().output(tree)));
    }
    String shown = text;
    for (Path path : pathsIn(result)) {
      Tree tree = order.files().treeOf(path);
      shown =
          tree.isCallers()
              ? shown
              : shown.replace(path.toString(), String.valueOf(path.getFileName()));
      outputs.add(tree);
    }
    Set<String> names = new HashSet<>();
    outputs.removeIf(
        tree ->
            tree.entries().isEmpty() || tree.use() == Tree.Use.IN_PLACE || !names.add(tree.name()));
    if (!outputs.isEmpty()) {
      var _ =
          job.outside
              .shelving()
              .put(
                  Shelved.Role.OUTPUT,
                  job.spec.id(),
                  job.spec.name(),
                  outputs,
                  content ->
                      content.blob(job.outside.values(), job.spec.id(), () -> Recipe.giveWay(job)));
    }
    return order.inCallersWords(shown);
  }

  private List<Path> pathsIn(@Nullable Object result) {
    try {
      return job.codec()
          .capture(new @Nullable Object[] {result}, List.of("the result"), new boolean[1])
          .paths(0);
    } catch (CannotTravelException onlyItsTextHasTo) {
      return List.of();
    }
  }
}
