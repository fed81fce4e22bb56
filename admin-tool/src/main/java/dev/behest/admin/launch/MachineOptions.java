package dev.behest.admin.launch;

import dev.behest.client.Machine;
import dev.behest.protocol.RefusedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a user says of the machine that runs orders. */
final class MachineOptions {
  @Option(
      names = "--site",
      paramLabel = "NAME",
      description =
          "Names the clients that share one link to the rest (default: those of one address).")
  private @Nullable String site;

  @Option(
      names = "--label",
      paramLabel = "LABEL",
      split = ",",
      description = "Lets it run procedures that ask for this in @Order(labels).")
  private List<String> labels = new ArrayList<>();

  @Option(
      names = "--watts",
      paramLabel = "W",
      description = "What it draws when busy, for 'server --policy energy'.")
  private @Nullable Double watts;

  Machine machine(List<Path> mountedPaths) {
    if (watts != null && !(watts > 0 && Double.isFinite(watts))) {
      throw new RefusedException("--watts must be a number above 0, not " + watts + ".");
    }
    return new Machine(
        site == null || site.isBlank() ? null : site.strip(),
        labels.stream().map(String::strip).filter(label -> !label.isEmpty()).toList(),
        watts == null ? 0 : watts,
        mountedPaths);
  }

  /** The same, for another command. */
  List<String> arguments() {
    Machine given = machine(List.of());
    List<String> arguments = new ArrayList<>();
    if (given.site() != null) {
      arguments.add("--site=" + given.site());
    }
    given.labels().forEach(label -> arguments.add("--label=" + label));
    if (watts != null) {
      arguments.add("--watts=" + watts);
    }
    return arguments;
  }
}
