package dev.behest.admin.provision;

import dev.behest.admin.launch.Memory;
import dev.behest.admin.launch.ProcessOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many clients to start, and what each is given. */
final class ClientShape {
  @Option(names = "--clients", paramLabel = "N", description = "How many clients (default: 1).")
  private @Nullable Integer clients;

  @Option(
      names = {"--cpus", "--slots"},
      paramLabel = "N",
      description = "Cores, and so slots, for each client.")
  private @Nullable Integer cpus;

  @Option(
      names = {"--memory", "--mem"},
      paramLabel = "SIZE",
      description = "Memory for each client, such as 8G. Its heap follows.")
  @Nullable Memory memory;

  int clients(int least, int otherwise) {
    return clients == null ? otherwise : ProcessOptions.checkCount("--clients", clients, least);
  }

  @Nullable Integer cpus() {
    return cpus == null ? null : (Integer) ProcessOptions.checkCount("--cpus", cpus, 1);
  }
}
