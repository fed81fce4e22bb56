package dev.behest.admin.launch;

import dev.behest.admin.library.Application;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The runtime of an application that uses Behest as a library. Only that starts it. */
@Command(name = "library", hidden = true)
public final class LibraryCommand implements Callable<Integer> {
  @Option(names = "--classpath")
  private String classPath = "";

  /** Its classes are the program's own, so the rule checks see what it does to static fields. */
  @Option(names = "--caller")
  private String caller = "";

  @Mixin private RunOptions options;

  LibraryCommand() {}

  @Override
  public Integer call() throws IOException {
    Application application = new Application();
    List<String> main = application.main();
    options.job.inherit(application.settings());
    if (!main.isEmpty()) {
      String name = main.getFirst();
      return new AttachedRun(options, application::show)
          .run(reader -> reader.readClassPath(classPath, name), main.subList(1, main.size()));
    } else if (options.resume != null) {
      throw new RefusedException(
          "An application's calls cannot be resumed. Mark their procedures cache = true.");
    }
    return new AttachedRun(options, application::show)
        .run(
            reader -> reader.readClassPath(classPath, caller),
            AttachedRun.LIBRARY,
            application,
            List.of());
  }
}
