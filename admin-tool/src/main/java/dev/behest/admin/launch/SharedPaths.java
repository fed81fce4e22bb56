package dev.behest.admin.launch;

import dev.behest.client.files.Snapshots;
import dev.behest.protocol.RefusedException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that names directories whose files need not travel. */
final class SharedPaths {
  @Option(
      names = "--shared-path",
      paramLabel = "PREFIX",
      description =
          "A directory that is the same on every machine. Its files are used where they lie.")
  private List<Path> prefixes = new ArrayList<>();

  /** A server need not have them itself. */
  List<Path> paths(boolean mustExist) {
    for (Path prefix : prefixes) {
      if (mustExist && !Files.isDirectory(prefix)) {
        throw new RefusedException("--shared-path " + prefix + " is not a directory.");
      } else if (Snapshots.where(prefix).toString().contains(File.pathSeparator)) {
        throw new RefusedException(
            "--shared-path takes one directory, with no '"
                + File.pathSeparator
                + "' in its path. Give it once for each.");
      }
    }
    return prefixes.stream().map(Snapshots::where).toList();
  }

  List<String> names(boolean mustExist) {
    return paths(mustExist).stream().map(Path::toString).toList();
  }
}
