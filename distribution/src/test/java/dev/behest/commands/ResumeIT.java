package dev.behest.commands;

import static dev.behest.commands.InterruptedJob.ANSWER;
import static dev.behest.commands.InterruptedJob.FILE;
import static dev.behest.commands.InterruptedJob.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** {@code run --resume}, after the process of a run has gone. */
class ResumeIT extends InShell {
  @Test
  void anEmbeddedRunThatWasKilledGoesOnWhereItWas() throws Exception {
    InterruptedJob job = new InterruptedJob(shell, directory).write();
    Shell.Started run = shell.start("run", FILE, "3");
    String id = job.advanceToGate();
    run.kill();

    job.openGate();
    Files.delete(directory.resolve(FILE));
    assertThat(shell.output("run", "--resume", id)).isEqualTo(ANSWER);
    job.assertNothingRanTwice();
    assertThat(shell.run("run", "--resume", id).err()).contains("nothing to resume");

    assertThat(shell.output("purge")).isEqualTo("Purged 1 job.\n");
    assertThat(shell.home().resolve("runs")).isEmptyDirectory();
  }

  @Test
  void changedArgumentsOrCodeTakeNothingStale() throws Exception {
    InterruptedJob job = new InterruptedJob(shell, directory).write();
    shell.write(
        FILE, SOURCE.replace("square(n)));", "square(n))); System.exit(args[5].length());"));
    Shell.Started run = shell.start("run", FILE, "3");
    String id = job.advanceToGate();
    run.process().destroy();
    assertThat(run.await().err()).contains("behest run --resume " + id);

    // A job that fails can be resumed again.
    job.openGate();
    assertThat(shell.run("run", "--resume", id, FILE, "2").out()).isEqualTo("11040\n");
    shell.write(FILE, SOURCE.replace("n * n", "n * n + 1"));
    assertThat(shell.output("run", "--resume", id, FILE, "2")).isEqualTo("11055\n");
  }

  @Test
  void aRunOnAServerGoesOnAfterASignalAndAfterBeingKilled() throws Exception {
    InterruptedJob job = new InterruptedJob(shell, directory).write();
    shell.startServer("0");
    String address = shell.serverAddress();
    shell.start("client", "--server", address, "--slots", "2");
    Shell.Started run = shell.start("run", "--server", address, FILE, "3");
    String id = job.advanceToGate();
    run.process().destroy();
    assertThat(run.await().err()).contains("behest run --server " + address + " --resume " + id);

    Files.delete(directory.resolve("at gate"));
    Shell.Started second = shell.start("run", "--server", address, "--resume", id);
    Shell.eventually(() -> Files.exists(directory.resolve("at gate")));
    second.kill();

    job.openGate();
    assertThat(shell.output("run", "--server", address, "--resume", id)).isEqualTo(ANSWER);
    job.assertNothingRanTwice();
  }
}
