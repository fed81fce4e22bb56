package dev.behest.admin.inspect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.behest.client.files.Landing;
import dev.behest.client.files.Shelving;
import dev.behest.client.files.Snapshots;
import dev.behest.client.files.Tree;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Downloads the files that a submitted job's entry has written or returned. */
final class OutputFiles {
  private OutputFiles() {}

  /** Returns where each has been put, under its own name. Nothing that is there is replaced. */
  static List<Path> download(Server server, JobId job, Path directory) throws IOException {
    Shelving shelving = Shelving.of(server);
    Shelved item = shelving.find(job, Shelved.Role.OUTPUT);
    if (item == null) {
      return List.of();
    }
    Map<Path, Tree> targets = new LinkedHashMap<>();
    for (Tree tree : Shelving.treesOf(item)) {
      String name =
          Objects.toString(Path.of("/").resolve(tree.name()).normalize().getFileName(), "output");
      Path target = directory.resolve(name);
      for (int number = 2; targets.containsKey(target); number++) {
        target = directory.resolve(Integer.toString(number)).resolve(name);
      }
      if (Files.exists(target, NOFOLLOW_LINKS)
          && !Snapshots.of(target, tree.use()).hasSameFilesAs(tree)) {
        throw new RefusedException(
            target + " exists already. Remove it, or choose another directory.");
      }
      targets.put(target, tree);
    }
    for (Map.Entry<Path, Tree> each : targets.entrySet()) {
      if (!Files.exists(each.getKey())) {
        Landing.write(each.getValue(), each.getKey(), shelving.copierFrom(item.place()));
      }
    }
    return List.copyOf(targets.keySet());
  }
}
