package dev.behest.commands;

import static dev.behest.commands.InterruptedJob.ANSWER;
import static dev.behest.commands.InterruptedJob.FILE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Jobs that go on by themselves after their server or their client has been killed. */
class RecoveryIT extends InShell {
  @Test
  void aSubmittedJobOutlivesItsClientAndItsServer() throws Exception {
    InterruptedJob job = new InterruptedJob(shell, directory).write();
    Shell.Started server = shell.startServer("0");
    Shell.Started client = shell.start("client", "--server", shell.serverAddress(), "--slots", "2");
    shell.output("submit", FILE, "3");
    String id = job.advanceToGate();
    assertThat(shell.run("purge", id).err()).contains("has not ended");

    Files.delete(directory.resolve("at gate"));
    client.process().children().forEach(ProcessHandle::destroyForcibly);
    Shell.eventually(() -> Files.exists(directory.resolve("at gate")));
    job.assertNothingRanTwice();

    server = restart(server, shell.serverAddress());
    job.openGate();
    assertThat(shell.output("result", id)).isEqualTo(ANSWER);
    job.assertNothingRanTwice();

    server.kill();
    assertThat(shell.output("purge")).isEqualTo("Purged 1 job.\n");
    assertThat(shell.json("jobs", "--json").getAsJsonArray()).isEmpty();
    assertThat(shell.home().resolve("server/values").resolve(id)).doesNotExist();
  }

  @Test
  void anAttachedRunOutlivesItsServer() throws Exception {
    InterruptedJob job = new InterruptedJob(shell, directory).write();
    Shell.Started server = shell.startServer("0");
    String address = shell.serverAddress();
    shell.start("client", "--server", address, "--slots", "2");
    Shell.Started run = shell.start("run", "--server", address, FILE, "3");
    String id = job.advanceToGate();

    restart(server, address);
    job.openGate();
    Result result = run.await();
    assertThat(result.out()).as(result.err()).isEqualTo(ANSWER);
    assertThat(result.exitCode()).isZero();
    job.assertNothingRanTwice();

    assertThat(shell.output("purge", id)).isEqualTo("Purged 1 job.\n");
    assertThat(shell.run("status", id).err()).contains("Unknown job");
  }

  @Test
  void aResultThatStayedAtAClientOutlivesThatAndTheServerTogether() throws Exception {
    shell.write(
        "Stays.java",
        """
        import dev.behest.*;
        import java.nio.file.*;
        class Stays {
          @Order static long[] make(long first) { long[] row = new long[1 << 20]; row[0] = first; return row; }
          @Order static long[] raise(long[] row) { return make(row[0] + 1); }
          @Order static long first(long[] row) { return row[0]; }
          public static void main(String[] args) throws Exception {
            Data<long[]> row = Data.of(raise(make(6)));
            System.out.println("made " + first(row.get()));
            while (!Files.exists(Path.of("gate"))) Thread.sleep(20);
            System.out.println(first(row.get()) + row.get()[0]);
          }
        }
        """);
    Shell.Started server = shell.startServer("0");
    String address = shell.serverAddress();
    Shell.Started client = shell.start("client", "--server", address, "--slots", "1");
    Shell.Started run = shell.start("run", "--server", address, "Stays.java");
    run.awaitOutput("made 7");

    server.kill();
    client.process().children().forEach(ProcessHandle::destroyForcibly);
    restart(server, address);
    shell.write("gate", "");

    Result result = run.await();
    assertThat(result.out()).as(result.err()).isEqualTo("made 7\n14\n");
  }

  @Test
  void aStoreThatCannotGrowStopsItsServerAndLosesNoJob() throws Exception {
    shell.write(
        "Many.java",
        """
        class Many {
          @dev.behest.Order static int one() { return 1; }
          public static void main(String[] args) {
            int sum = 0;
            for (int i = 0; i < 100_000; i++) sum += one();
            System.out.println(sum);
          }
        }
        """);
    Shell.Started server = shell.startAfter("ulimit -f 2000", "server", "--port", "0");
    server.awaitOutput("Listening");
    String address = shell.serverAddress();
    shell.start("client", "--server", address, "--slots", "1");
    Result run = shell.run("run", "--server", address, "Many.java");
    assertThat(run.err()).contains("Cannot write the store", "File too large", "--resume");
    assertThat(server.await().err()).contains("File too large");

    restart(server, address);
    assertThat(shell.output("run", "--server", address, "--resume", shell.runningJob()))
        .isEqualTo("100000\n");
  }

  private Shell.Started restart(Shell.Started server, String address) throws IOException {
    server.kill();
    return shell.startServer(address.substring(address.indexOf(':') + 1));
  }
}
