package dev.behest.client.process;

import dev.behest.protocol.JobId;
import dev.behest.protocol.link.Address;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a supervisor tells its worker, on the command line.
 *
 * @param onlyJob the one job to serve, or null for any
 */
public record WorkerOptions(
    String name,
    Address server,
    Path keyFile,
    int slots,
    @Nullable JobId onlyJob,
    Path codeCache,
    Path nativeLibraries) {
  private static final String ANY_JOB = "any";

  List<String> toArguments() {
    return List.of(
        name,
        server.toString(),
        keyFile.toString(),
        Integer.toString(slots),
        onlyJob == null ? ANY_JOB : onlyJob.toString(),
        codeCache.toString(),
        nativeLibraries.toString());
  }

  static WorkerOptions parse(List<String> arguments) {
    return new WorkerOptions(
        arguments.get(0),
        Address.parse(arguments.get(1)),
        Path.of(arguments.get(2)),
        Integer.parseInt(arguments.get(3)),
        arguments.get(4).equals(ANY_JOB) ? null : JobId.parse(arguments.get(4)),
        Path.of(arguments.get(5)),
        Path.of(arguments.get(6)));
  }
}
