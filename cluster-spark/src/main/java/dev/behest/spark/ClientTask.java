package dev.behest.spark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;

/**
 * Runs one client beside an executor. The client leaves when the executor ends, however that is.
 */
final class ClientTask implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String JOINED = " has joined ";

  private final String[] arguments;
  private final String javaHome;
  private final byte[] key;

  /**
   * Without a {@code javaHome} it takes the executor's, and without a {@code key} the arguments
   * name one.
   */
  ClientTask(List<String> arguments, String javaHome, byte[] key) {
    this.arguments = arguments.toArray(new String[0]);
    this.javaHome = javaHome;
    this.key = key;
  }

  /** Returns where and why it could not join, or nothing if it did. */
  String run() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("sh", SparkFiles.get("behest") + "/bin/behest"));
    command.addAll(List.of(arguments));
    // Spark clears this away after an executor that was killed.
    String local = SparkEnv.get().blockManager().diskBlockManager().localDirsString()[0];
    Path keyFile = Files.createTempFile(Path.of(local), "behest", ".key");
    try {
      if (key.length > 0) {
        command.add("--key=" + Files.write(keyFile, key));
      }
      ProcessBuilder client = new ProcessBuilder(command).redirectErrorStream(true);
      client
          .environment()
          .put("JAVA_HOME", javaHome.isEmpty() ? System.getProperty("java.home") : javaHome);
      client.environment().put("TMPDIR", local);
      return attend(client.start());
    } finally {
      Files.deleteIfExists(keyFile);
    }
  }

  private static String attend(Process client) throws IOException, InterruptedException {
    StringBuilder said =
        new StringBuilder("on " + SparkEnv.get().blockManager().blockManagerId().host() + ":");
    boolean hasJoined = false;
    try (BufferedReader output = client.inputReader()) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        System.err.println(line);
        hasJoined |= line.contains(JOINED);
        said.append(hasJoined ? "" : "\n" + line);
      }
    }
    client.waitFor();
    return hasJoined ? "" : said.toString();
  }
}
