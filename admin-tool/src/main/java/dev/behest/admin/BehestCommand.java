package dev.behest.admin;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.dashboard.DashboardCommand;
import dev.behest.admin.data.DataCommand;
import dev.behest.admin.home.Installation;
import dev.behest.admin.inspect.CancelCommand;
import dev.behest.admin.inspect.ClientsCommand;
import dev.behest.admin.inspect.JobsCommand;
import dev.behest.admin.inspect.LogsCommand;
import dev.behest.admin.inspect.OrderCommand;
import dev.behest.admin.inspect.OrdersCommand;
import dev.behest.admin.inspect.PatternCommand;
import dev.behest.admin.inspect.PlanCommand;
import dev.behest.admin.inspect.PurgeCommand;
import dev.behest.admin.inspect.ReportCommand;
import dev.behest.admin.inspect.ResultCommand;
import dev.behest.admin.inspect.StatusCommand;
import dev.behest.admin.launch.ClasspathCommand;
import dev.behest.admin.launch.ClientCommand;
import dev.behest.admin.launch.ExplainCommand;
import dev.behest.admin.launch.LibraryCommand;
import dev.behest.admin.launch.Memory;
import dev.behest.admin.launch.RunCommand;
import dev.behest.admin.launch.SampleCommand;
import dev.behest.admin.launch.ServerCommand;
import dev.behest.admin.launch.SubmitCommand;
import dev.behest.admin.launch.SweepCommand;
import dev.behest.admin.provision.ClusterCommand;
import dev.behest.admin.setup.CompletionCommand;
import dev.behest.admin.setup.DoctorCommand;
import dev.behest.admin.setup.NewCommand;
import dev.behest.admin.view.Terminal;
import dev.behest.client.files.FileException;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.rmi.RemoteException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code behest} command. */
@Command(
    name = "behest",
    versionProvider = BehestCommand.Version.class,
    description = "Runs plain Java on every core, machine and device that joins.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nState is kept under $BEHEST_HOME. 'behest COMMAND --help' tells more.")
public final class BehestCommand {
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          SampleCommand.class,
          SubmitCommand.class,
          SweepCommand.class,
          ServerCommand.class,
          ClientCommand.class,
          ClusterCommand.class,
          JobsCommand.class,
          StatusCommand.class,
          OrdersCommand.class,
          OrderCommand.class,
          ResultCommand.class,
          LogsCommand.class,
          CancelCommand.class,
          PurgeCommand.class,
          ClientsCommand.class,
          DataCommand.class,
          PatternCommand.class,
          ReportCommand.class,
          PlanCommand.class,
          DashboardCommand.class,
          ExplainCommand.class,
          ClasspathCommand.class,
          NewCommand.class,
          DoctorCommand.class,
          CompletionCommand.class,
          LibraryCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the release.")
  boolean version;

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "behest %s (protocol %d, Java %s)"
            .formatted(Installation.version(), Server.PROTOCOL_VERSION, Runtime.version())
      };
    }
  }

  private BehestCommand() {}

  public static void main(String[] args) {
    System.exit(execute(args));
  }

  static int execute(String... args) {
    return args.length == 0
        ? commandLine().execute("--help")
        : commandLineFor(args[0]).execute(args);
  }

  public static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  /** Reading every command's options would take longer than most commands do. */
  static CommandLine commandLineFor(String name) {
    return COMMANDS.stream()
        .filter(type -> type != CompletionCommand.class)
        .filter(type -> requireNonNull(type.getAnnotation(Command.class)).name().equals(name))
        .findAny()
        .map(type -> commandLine(List.of(type)))
        .orElseGet(BehestCommand::commandLine);
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine line = new CommandLine(new BehestCommand());
    commands.forEach(line::addSubcommand);
    line.registerConverter(Address.class, converter(Address::parse))
        .registerConverter(Memory.class, converter(Memory::parse))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((e, _) -> explainUsage(e))
        .setExecutionExceptionHandler((e, _, _) -> explainFailure(e));
    // All that follows the program is the program's.
    for (CommandLine command : line.getSubcommands().values()) {
      command.setStopAtPositional(
          Set.of("run", "sample", "submit").contains(command.getCommandName()));
    }
    return line;
  }

  private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (RefusedException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    };
  }

  private static int explainUsage(ParameterException problem) {
    CommandLine command = problem.getCommandLine();
    Terminal.note(String.valueOf(problem.getMessage()));
    UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    command.getErr().printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
    return CommandLine.ExitCode.USAGE;
  }

  private static int explainFailure(Exception problem) throws Exception {
    Terminal.note(
        switch (problem instanceof UncheckedIOException wrapper ? wrapper.getCause() : problem) {
          case FileException file -> String.valueOf(file.getMessage());
          case RefusedException refused -> String.valueOf(refused.getMessage());
          case RemoteException remote -> "The connection to the server broke: " + remote.getCause();
          case AccessDeniedException denied -> "No permission to use " + denied.getFile() + ".";
          case IOException io -> "Cannot use a file: " + io;
          case null, default -> throw problem;
        });
    return CommandLine.ExitCode.SOFTWARE;
  }
}
