package dev.behest.admin.launch;

import dev.behest.protocol.link.Address;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;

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
