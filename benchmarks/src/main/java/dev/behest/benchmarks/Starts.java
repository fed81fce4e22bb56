package dev.behest.benchmarks;

import dev.behest.benchmarks.drivers.FirstResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Times Behest's commands from their launch to their first line of output. */
record Starts(Launcher launcher) {
  private static final int TIMES = 5;

  /** A jar that was built without the processor has its stubs made at the start. */
  double secondsToFirstResult(boolean isProcessed, String... options)
      throws IOException, InterruptedException {
    List<String> command = launcher.behest("run");
    command.addAll(List.of(options));
    command.add(smallJar(isProcessed).toString());
    return secondsToFirstLine(command, "1");
  }

  double secondsToListJobs() throws IOException, InterruptedException {
    return secondsToFirstLine(launcher.behest("jobs"), "JOB.*");
  }

  private Path smallJar(boolean isProcessed) throws IOException, InterruptedException {
    String main = FirstResult.class.getName();
    Path source = launcher.file("benchmarks/src/main/java/" + main.replace('.', '/') + ".java");
    Path classes = Files.createTempDirectory(launcher.home(), "classes");
    Path jar = Path.of(classes + ".jar");
    String classPath = launcher.outputOf(launcher.behest("classpath"));
    String processing = isProcessed ? "-proc:full" : "-proc:none";
    tool("javac", processing, "-cp", classPath, "-d", classes.toString(), source.toString());
    tool("jar", "cfe", jar.toString(), main, "-C", classes.toString(), ".");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    if (ToolProvider.findFirst(name).orElseThrow().run(System.err, System.err, arguments) != 0) {
      throw new IllegalStateException(name + " failed");
    }
  }

  private double secondsToFirstLine(List<String> command, String expected)
      throws IOException, InterruptedException {
    List<Double> starts = new ArrayList<>();
    for (int i = 0; i < TIMES; i++) {
      long start = System.nanoTime();
      Process process = launcher.builder(command).start();
      String line = process.inputReader().readLine();
      starts.add((System.nanoTime() - start) / 1e9);
      if (process.waitFor() != 0 || line == null || !line.matches(expected)) {
        throw new IllegalStateException(command + " gave " + line + "\n" + launcher.errors());
      }
    }
    return Benchmarks.median(starts);
  }
}
