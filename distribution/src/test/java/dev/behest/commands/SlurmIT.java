package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Against Debian's slurmctld, munged and two slurmd, all on loopback. */
@Tag("clusters")
class SlurmIT extends InShell {
  private static final String PROBE =
      """
      class Probe {
        @dev.behest.Order static String look(String own, String other) throws Exception {
          new java.io.File(own).createNewFile();
          while (!new java.io.File(other).exists()) Thread.sleep(5);
          return "%s %s %s %d".formatted(
              System.getenv("SLURMD_NODENAME"), System.getenv("FROM_SETUP"), System.getProperty("given"),
              Math.round(Runtime.getRuntime().maxMemory() / 1e8));
        }
        public static void main(String[] args) throws Exception {
          String first = look(args[0] + "/1", args[0] + "/2");
          String second = look(args[0] + "/2", args[0] + "/1");
          System.out.println(new java.util.TreeSet<>(java.util.List.of(first, second)));
        }
      }
      """;

  @BeforeEach
  void startSlurm() throws Exception {
    shell.assumeInstalled("munged", "mungekey", "slurmctld", "slurmd", "sbatch");
    Path own = Files.createDirectory(directory.resolve("slurm"));
    shell.outputOfOther("mungekey", "--create", "--keyfile=" + own + "/munge.key");
    shell.startOther(
        "munged",
        "--foreground",
        "--force",
        "--socket=" + own + "/munge",
        "--key-file=" + own + "/munge.key",
        "--pid-file=" + own + "/munge.pid",
        "--seed-file=" + own + "/munge.seed");
    Shell.eventually(() -> Files.exists(own.resolve("munge")));
    Map<String, Integer> ports = Ports.free("control", "n1", "n2");
    String configuration =
        """
        ClusterName=test
        SlurmctldHost=localhost(%6$s)
        SlurmctldPort=%3$d
        SlurmUser=%2$s
        SlurmdUser=%2$s
        AuthInfo=socket=%1$s/munge
        CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
        StateSaveLocation=%1$s/state
        SlurmdSpoolDir=%1$s/%%n
        SlurmctldPidFile=%1$s/control.pid
        SlurmdPidFile=%1$s/%%n.pid
        MailProg=/bin/true
        MpiDefault=none
        ProctrackType=proctrack/linuxproc
        TaskPlugin=task/none
        SelectType=select/cons_tres
        SelectTypeParameters=CR_CPU_Memory
        SchedulerParameters=batch_sched_delay=0,sched_interval=1
        SlurmdParameters=config_overrides
        DefMemPerCPU=512
        NodeName=n1 NodeHostname=localhost NodeAddr=%6$s Port=%4$d CPUs=3 RealMemory=4000
        NodeName=n2 NodeHostname=localhost NodeAddr=%6$s Port=%5$d CPUs=3 RealMemory=4000
        PartitionName=short Nodes=n1,n2 Default=YES State=UP
        """
            .formatted(
                own,
                System.getProperty("user.name"),
                ports.get("control"),
                ports.get("n1"),
                ports.get("n2"),
                // The daemons bind to this, which Debian has on loopback.
                InetAddress.getLocalHost().getHostAddress());
    shell.environment.put("SLURM_CONF", shell.write("slurm/slurm.conf", configuration).toString());
    shell.environment.put("TMPDIR", Files.createDirectory(directory.resolve("tmp")).toString());
    shell.startOther("slurmctld", "-D");
    Shell.eventually(() -> shell.startOther("scontrol", "ping").await().out().contains("is UP"));
    shell.startOther("slurmd", "-D", "-N", "n1");
    shell.startOther("slurmd", "-D", "-N", "n2");
    Shell.eventually(
        () -> shell.startOther("sinfo", "-h", "-o", "%t %D").await().out().equals("idle 2\n"));
    shell.write("Probe.java", PROBE);
  }

  /** A job's processes are not the daemons' children, so closing the shell would leave them. */
  @AfterEach
  void cancelJobs() throws Exception {
    if (shell.environment.containsKey("SLURM_CONF")) {
      shell.outputOfOther("scontrol", "update", "PartitionName=short", "State=INACTIVE");
      shell.outputOfOther("scancel", "--partition=short");
      awaitJobs(0);
    }
  }

  @Test
  void theMainJobSurvivesACancelledClientWhichIsReplaced() throws Exception {
    WatchedServer server = WatchedServer.start(shell);
    shell.write("set up.sh", "\uFEFF# saved on Windows\r\nexport FROM_SETUP=loaded\r\n");
    Shell.Started pool =
        shell.start(
            "cluster",
            "slurm",
            "--clients",
            "2",
            "--cpus",
            "3",
            "--memory",
            "1g",
            "--partition",
            "short",
            "--time",
            "10",
            "--setup",
            "set up.sh",
            "-J-Dgiven=it's $HOME");
    assertThat(server.awaitClients(2)).allMatch(client -> client.slots() == 3);
    // Three quarters of the memory, less 150 MB.
    assertThat(
            shell.output("run", "--server", server.address(), "Probe.java", directory.toString()))
        .matches("\\[(n[12] loaded it's \\$HOME 6(, )?)+]\n");
    server.runMainJobThrough(
        (victim, _) -> shell.outputOfOther("scancel", victim.name().split("-", -1)[1]));
    server.awaitClients(2);
    server.assertKeyIsNowhere(
        directory.resolve("slurm/state"), shell.home().resolve("logs"), pool.err());
    pool.stop();
    awaitJobs(0);
    assertThat(server.clients()).isEmpty();
    assertThat(directory.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void thePoolFollowsTheBacklogAndGoesWithItsKilledCommand() throws Exception {
    WatchedServer server = WatchedServer.start(shell);
    Shell.Started pool =
        shell.start(
            "cluster",
            "slurm",
            "--server",
            server.address(),
            "--clients",
            "1",
            "--max",
            "3",
            "--idle",
            "2");
    server.awaitClients(1);
    shell.write(
        "Gate.java",
        """
        class Gate {
          @dev.behest.Order static int pass(String gate) throws Exception {
            while (!new java.io.File(gate).exists()) Thread.sleep(20);
            return 1;
          }
          public static void main(String[] args) throws Exception {
            int sum = 0;
            for (int i = 0; i < 50; i++) sum += pass(args[0]);
            System.out.println(sum);
          }
        }
        """);
    Shell.Started run =
        shell.start("run", "--server", server.address(), "Gate.java", directory + "/gate");
    server.awaitClients(3);
    shell.write("gate", "");
    assertThat(run.output()).isEqualTo("50\n");
    awaitJobs(1);
    assertThat(pool.printed().lines().filter(line -> line.contains("Submitted"))).hasSize(3);
    pool.kill();
    awaitJobs(0);
  }

  @Test
  void aClientLeavesBeforeItsTimeLimitAndAnotherComes() throws Exception {
    WatchedServer server = WatchedServer.start(shell);
    shell.start("cluster", "slurm", "--time", "1");
    String first = server.awaitClients(1).getFirst().name();
    Shell.eventually(
        () -> server.clients().stream().anyMatch(client -> !client.name().equals(first)));
    assertThat(server.clients()).hasSize(1);
    assertThat(shell.outputOfOther("scontrol", "show", "job", first.split("-", -1)[1]))
        .contains("RunTime=00:00:")
        .doesNotContain("TIMEOUT");
  }

  @Test
  void aRunUsesEveryNodeOfItsAllocation() throws Exception {
    shell.write(
        "job.sh",
        "#!/bin/sh\nexec sh '%s/bin/behest' run --allocation --slots 1 -Dgiven=x Probe.java \"$PWD\"\n"
            .formatted(Shell.DIST));
    shell.outputOfOther(
        "sbatch", "--nodes=2", "--ntasks-per-node=2", "--mem=2000", "--output=out", "job.sh");
    awaitJobs(0);
    assertThat(directory.resolve("out")).hasContent("[n1 null x 14, n2 null x 14]");
    assertThat(directory.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void saysWhyClientsCannotBeHad() throws Exception {
    WatchedServer.start(shell);
    Result refused = shell.run("cluster", "slurm", "--partition", "long");
    assertThat(refused.exitCode()).isOne();
    assertThat(refused.err()).containsIgnoringCase("invalid partition");
    shell.write("broken.sh", "echo 'No such module: jdk' >&2; exit 1");
    Result broken = shell.run("cluster", "slurm", "--setup", "broken.sh");
    assertThat(broken.exitCode()).isOne();
    assertThat(broken.err()).contains("No such module: jdk", "Giving up");
    shell.start("cluster", "slurm", "--sbatch=--hold").awaitOutput("Its reason is: JobHeld");
  }

  private void awaitJobs(int count) {
    Shell.eventually(() -> shell.outputOfOther("squeue", "--noheader").lines().count() == count);
  }
}
