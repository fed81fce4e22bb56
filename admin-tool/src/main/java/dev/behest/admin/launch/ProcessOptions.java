package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.Installation;
import dev.behest.client.Client;
import dev.behest.client.Machine;
import dev.behest.client.process.WorkerOptions;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/**
 * The options for JVMs. The launcher has applied them to this one, where it runs a job or a server.
 */
public final class ProcessOptions {
  static final int CORES = Allocation.CURRENT.cores(Runtime.getRuntime().availableProcessors());

  /** Far above any machine's cores, and low enough to catch a slip of the finger. */
  private static final int MAX_COUNT = 4096;

  @Option(
      names = "-J",
      paramLabel = "OPTION",
      parameterConsumer = AnyText.class,
      description = "An option for the JVMs that this starts, as in -J-Xmx8g.")
  private List<String> jvmOptions = new ArrayList<>();

  /** Otherwise {@code -J-Dname=value} would be read as {@code -J} with nothing, and then a -D. */
  public static final class AnyText implements IParameterConsumer {
    AnyText() {}

    @Override
    public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
      if (rest.isEmpty()) {
        throw new ParameterException(
            command.commandLine(),
            ((OptionSpec) option).longestName() + " needs an option after it.");
      }
      option.<List<String>>getValue().add(rest.pop());
    }
  }

  ProcessOptions() {}

  List<String> given() {
    return jvmOptions;
  }

  List<String> forWorkers() {
    List<String> options = new ArrayList<>(List.of("@" + Installation.jvmOptions()));
    // An idle worker gives back what the compiler has freed, where the platform allows.
    options.addAll(List.of("-XX:TrimNativeHeapInterval=2000", "-Xlog:trimnative=off"));
    // The launcher sets this if the cache is there, and goes with the options.
    String cache = System.getProperty("behest.aot");
    if (cache != null) {
      options.add("-XX:AOTCache=" + cache);
    }
    options.addAll(jvmOptions);
    return options;
  }

  public static int checkCount(String option, int value, int least) {
    if (value < least || value > MAX_COUNT) {
      throw new RefusedException(
          "%s must be from %d to %d, not %d.".formatted(option, least, MAX_COUNT, value));
    }
    return value;
  }

  static WorkerOptions worker(
      String kind,
      Home home,
      Address server,
      Path keyFile,
      int slots,
      @Nullable JobId onlyJob,
      Machine machine)
      throws IOException {
    return new WorkerOptions(
        Client.newName(kind),
        server,
        keyFile.toAbsolutePath(),
        slots,
        onlyJob,
        home.code().directory(),
        home.nativeLibraries(),
        machine);
  }
}
