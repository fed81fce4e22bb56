package dev.behest.admin.launch;

import picocli.CommandLine.Mixin;
import java.util.List;
import java.util.ArrayList;
import dev.behest.protocol.link.Address;
/** The options of {@code client} that a command passes on to the clients that it has started. */
public final class ClientOptions {
  @Mixin private MachineOptions machine;
  @Mixin private SharedPaths shared;
  @Mixin private ProcessOptions process;

  public ClientOptions() {}

  /** The start of a {@code behest} command line. */
  public List<String> arguments(Address server) {
    List<String> arguments = new ArrayList<>(List.of("client", "--server=" + server));
    arguments.addAll(machine.arguments());
    shared.names(false).forEach(path -> arguments.add("--shared-path=" + path));
    process.given().forEach(option -> arguments.add("-J" + option));
    return arguments;
  }
}
