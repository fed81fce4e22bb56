package dev.behest.admin.provision;

import dev.behest.admin.home.Tool;
import dev.behest.client.Client;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/** One command's jobs in Slurm. They share a name, by which they are listed and cancelled. */
final class Slurm {
  private static final Duration CANCEL_TIME = Duration.ofSeconds(60);

  private final String script;
  private final Path logs;
  private final String name = Client.newName("behest");
  private final String user = System.getProperty("user.name");

  /** Cancels them all when its input closes, which it also does if this process is killed. */
  private final Process guard;

  private boolean isClosed;

  Slurm(String script, Path logs) throws IOException {
    this.script = script;
    this.logs = logs;
    Tool.output(new ProcessBuilder("sbatch", "--version"), "");
    guard =
        new ProcessBuilder(
                "sh",
                "-c",
                "trap '' HUP INT TERM; read -r _; exec scancel \"$@\"",
                "behest",
                "--name=" + name,
                "--user=" + user)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  static String clientName(String job) {
    return "slurm-" + job;
  }

  static String logName(String job) {
    return "slurm-" + job + ".log";
  }

  /** Returns the job's id. */
  synchronized String submit() {
    if (isClosed) {
      throw new RefusedException("It is stopping.");
    }
    ProcessBuilder sbatch = new ProcessBuilder("sbatch", "--parsable", "--job-name=" + name);
    // Inside another job these would pass for the client's own.
    sbatch
        .environment()
        .keySet()
        .removeIf(it -> it.matches("SLURM_(MEM_PER|CPUS_|NTASKS|TRES_PER).*"));
    // A site's wrapper may print a banner first.
    return Tool.output(sbatch, script)
        .strip()
        .replaceFirst("(?s).*\\n", "")
        .replaceFirst(";.*", "");
  }

  /** The jobs that are waiting or running, each with Slurm's reason for that. */
  Map<String, String> alive() {
    ProcessBuilder squeue =
        new ProcessBuilder(
            "squeue", "--noheader", "--all", "--format=%i %r", "--name=" + name, "--user=" + user);
    squeue.environment().keySet().removeIf(it -> it.startsWith("SQUEUE_"));
    return Tool.output(squeue, "")
        .lines()
        .map(line -> (line.strip() + " ").split(" ", 2))
        .collect(Collectors.toMap(it -> it[0], it -> it[1].strip(), (first, _) -> first));
  }

  void cancel(String job) {
    Tool.output(new ProcessBuilder("scancel", job), "");
  }

  String whyEnded(String job) {
    return Logs.tail(logs.resolve(logName(job)));
  }

  synchronized void cancelAll() {
    isClosed = true;
    Tool.dismiss(guard, CANCEL_TIME);
  }
}
