package dev.behest.admin.launch;

import dev.behest.admin.program.Compiler;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code behest classpath}. */
@Command(
    name = "classpath",
    description = "Print the jars to compile against, for javac -cp and java -cp.")
public final class ClasspathCommand implements Runnable {
  @Option(names = "--json", description = "Print JSON, for programs.")
  private boolean json;

  ClasspathCommand() {}

  @Override
  public void run() {
    List<String> jars = Compiler.jarsToCompileAgainst().stream().map(Path::toString).toList();
    if (json) {
      Json.print(Json.array(jars, Json::withId));
    } else {
      Terminal.answer(String.join(File.pathSeparator, jars));
    }
  }
}
