package dev.behest.admin.provision;

import picocli.CommandLine.Command;

/** {@code behest cluster}. */
@Command(
    name = "cluster",
    description = "Have Slurm, Spark or Kubernetes start clients.",
    synopsisSubcommandLabel = "SYSTEM",
    subcommands = {SlurmCommand.class, SparkCommand.class, KubernetesCommand.class})
public final class ClusterCommand {
  ClusterCommand() {}
}
