package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A job that stops at a gate with most of its orders finished: a small one and a large one under
 * main, and the same under an order that is still running. Each of those logs that it has run.
 */
record InterruptedJob(Shell shell, Path directory) {
  static final String FILE = "Steps.java";
  static final String SOURCE =
      """
      import dev.behest.Order;
      import java.nio.file.*;
      import java.util.Arrays;
      class Steps {
        @Order static int square(int n) throws Exception { work("square " + n); return n * n; }
        @Order static byte[] block(int n) throws Exception {
          work("block " + n);
          byte[] block = new byte[300_000];
          Arrays.fill(block, (byte) n);
          return block;
        }
        @Order static int last(byte[] block, int n) throws Exception {
          pass("gate");
          return block[299_999] + n;
        }
        @Order static int branch(byte[] block, int n) throws Exception {
          pass("start");
          return 1000 + last(block(n), square(n + block[0]));
        }
        @Order(main = true) static int all(int n) throws Exception {
          return 10_000 + branch(block(n), square(n));
        }
        public static void main(String[] args) throws Exception {
          int n = Integer.parseInt(args[0]);
          System.out.println(10_000 + branch(block(n), square(n)));
        }
        static void work(String name) throws Exception {
          Files.writeString(Path.of("log"), name + "\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
          Thread.sleep(20);
        }
        static void pass(String gate) throws Exception {
          Files.writeString(Path.of("at " + gate), "");
          while (!Files.exists(Path.of(gate))) Thread.sleep(20);
        }
      }
      """;

  /** For the argument 3. */
  static final String ANSWER = "11153\n";

  InterruptedJob write() throws IOException {
    shell.write(FILE, SOURCE);
    return this;
  }

  /** Returns the id of the one job that is running, once its store has all that has finished. */
  String advanceToGate() throws Exception {
    Shell.eventually(() -> Files.exists(directory.resolve("at start")));
    String job = shell.runningJob();
    // The calls of an order are kept from when it is recorded.
    awaitRecorded(job, "branch");
    shell.write("start", "");
    Shell.eventually(() -> Files.exists(directory.resolve("at gate")));
    // Listing orders commits all that the server has heard.
    awaitRecorded(job, "last");
    return job;
  }

  private void awaitRecorded(String job, String procedure) {
    Shell.eventually(
        () -> shell.output("orders", job, "--state", "running").contains("Steps." + procedure));
  }

  void openGate() throws IOException {
    shell.write("gate", "");
  }

  List<String> log() throws IOException {
    return Files.readAllLines(directory.resolve("log"));
  }

  void assertNothingRanTwice() throws IOException {
    assertThat(log()).containsExactlyInAnyOrder("block 3", "square 3", "block 9", "square 12");
  }
}
