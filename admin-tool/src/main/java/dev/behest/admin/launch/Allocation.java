package dev.behest.admin.launch;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What Slurm has given the job that this process is in, as its environment says. */
public record Allocation(Map<String, String> environment) {
  static final Allocation CURRENT = new Allocation(System.getenv());

  /** The job's tasks, which a step would otherwise take as its own shape. */
  private static final Pattern OF_TASKS =
      Pattern.compile("(SLURM|SRUN)_(NTASKS.*|NPROCS|.*_PER_TASK|CPU_BIND.*|DISTRIBUTION|EXACT)");

  /** Without binding, the JVM sees all of a node's cores, other jobs' too. */
  int cores(int visible) {
    long ofTask = number("SLURM_CPUS_PER_TASK");
    long onNode = number("SLURM_CPUS_ON_NODE");
    return (int) (ofTask > 0 ? ofTask : onNode > 0 ? Math.min(onNode, visible) : visible);
  }

  /** The share of a client with that many cores, or null if Slurm does not count memory. */
  @Nullable Memory memory(int cores) {
    long ofNode = number("SLURM_MEM_PER_NODE");
    long megabytes =
        ofNode > 0
            ? ofNode / Math.max(1, number("SLURM_NTASKS_PER_NODE"))
            : number("SLURM_MEM_PER_CPU") * cores;
    return megabytes > 0 ? new Memory(megabytes) : null;
  }

  int nodes() {
    long nodes = number("SLURM_JOB_NUM_NODES");
    if (nodes == 0) {
      throw new RefusedException(
          "--allocation is for a run inside a Slurm job. Start it from sbatch or salloc.");
    }
    return (int) nodes;
  }

  /** Runs the command once on each node, with all that the job has there. One may fail alone. */
  ProcessBuilder onEveryNode(List<String> command) {
    List<String> srun =
        new ArrayList<>(List.of("srun", "--nodes=" + nodes(), "--ntasks=" + nodes()));
    srun.addAll(List.of("--ntasks-per-node=1", "--overlap", "--mpi=none"));
    srun.addAll(List.of("--export=ALL", "--no-kill", "--kill-on-bad-exit=0", "--wait=0"));
    srun.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(srun);
    builder.environment().keySet().removeIf(OF_TASKS.asMatchPredicate());
    return builder;
  }

  /** Where other nodes reach a port of this machine. */
  public static Address onThisHost(int port) {
    try {
      return new Address(InetAddress.getLocalHost().getHostName(), port);
    } catch (UnknownHostException e) {
      throw new RefusedException(
          "This machine's own name has no address (%s). Start a server, and name it with --server."
              .formatted(e.getMessage()));
    }
  }

  private long number(String name) {
    String value = environment.getOrDefault(name, "");
    return value.matches("\\d{1,9}") ? Long.parseLong(value) : 0;
  }
}
