package dev.behest.client.process;

import static java.util.Objects.requireNonNullElse;

import dev.behest.client.Machine;
import dev.behest.protocol.JobId;
import dev.behest.protocol.link.Address;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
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
    Path nativeLibraries,
    Machine machine) {
  private static final String ANY_JOB = "any";

  List<String> toArguments() {
    return List.of(
        name,
        server.toString(),
        keyFile.toString(),
        Integer.toString(slots),
        onlyJob == null ? ANY_JOB : onlyJob.toString(),
        codeCache.toString(),
        nativeLibraries.toString(),
        requireNonNullElse(machine.site(), ""),
        String.join(",", machine.labels()),
        Double.toString(machine.watts()),
        machine.mountedPaths().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator)));
  }

  static WorkerOptions parse(List<String> arguments) {
    return new WorkerOptions(
        arguments.get(0),
        Address.parse(arguments.get(1)),
        Path.of(arguments.get(2)),
        Integer.parseInt(arguments.get(3)),
        arguments.get(4).equals(ANY_JOB) ? null : JobId.parse(arguments.get(4)),
        Path.of(arguments.get(5)),
        Path.of(arguments.get(6)),
        new Machine(
            arguments.get(7).isEmpty() ? null : arguments.get(7),
            split(arguments.get(8), ","),
            Double.parseDouble(arguments.get(9)),
            split(arguments.get(10), File.pathSeparator).stream().map(Path::of).toList()));
  }

  private static List<String> split(String list, String separator) {
    return list.isEmpty() ? List.of() : List.of(list.split(separator, -1));
  }
}
