package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.BehestCommand;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Runs the code and the commands of every page, as they stand there but for names and sizes. */
class ManualIT extends InShell {
  /** These need other systems. Their options are checked here, and other tests run their like. */
  private static final Pattern NEEDS_MORE = Pattern.compile("behest cluster |s3://|^sbatch ");

  /** The project's own checks, which must at least be there. */
  private static final Pattern IS_A_CHECK =
      Pattern.compile("(\\./test|(benchmarks|scripts)/[\\w-]+).*");

  private static final Pattern GOES_ON = Pattern.compile("(\\./)?behest (server|client) .*");
  private static final Pattern GAP = Pattern.compile("/\\* block (\\d)(?:, line (\\d))? \\*/");

  static List<String> pages() throws IOException {
    return Manual.names();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(String name) throws IOException {
    Manual page = Manual.page(name);
    for (String link : page.links()) {
      URI target = page.file().toUri().resolve(link);
      if (target.getScheme().equals("file")) {
        assertThat(Path.of(target.getPath())).as(link).exists();
        if (target.getFragment() != null) {
          assertThat(Manual.page(target.getPath()).anchors())
              .as(link)
              .contains(target.getFragment());
        }
      }
    }
  }

  /** Whole programs are left to the commands beside them. */
  @ParameterizedTest
  @MethodSource("pages")
  void fragmentsOfJavaGiveWhatPlainJavaDoes(String name) throws Exception {
    List<String> blocks = Manual.page(name).blocks("java");
    if (blocks.stream().allMatch(block -> block.contains("void main("))) {
      return;
    }
    String around =
        Files.readString(
            Path.of("src/test/resources/manual", name.replaceAll("docs/|\\.md", "") + ".txt"));
    String source =
        GAP.matcher(around)
            .replaceAll(
                gap -> {
                  String block = blocks.get(Integer.parseInt(gap.group(1)) - 1);
                  return Matcher.quoteReplacement(
                      gap.group(2) == null
                          ? block
                          : block.lines().toList().get(Integer.parseInt(gap.group(2)) - 1));
                });
    assertThat(source).contains(blocks.stream().flatMap(String::lines).toList());
    if (source.contains("implements Policy")) {
      serveWithPolicy(source);
    } else {
      shell.write("Page.java", source);
      String plain =
          shell.outputOfOther(
              Shell.jdkTool("java"), "-cp", shell.output("classpath").strip(), "Page.java");
      assertThat(shell.output("run", "Page.java")).isNotEmpty().isEqualTo(plain);
    }
  }

  private void serveWithPolicy(String source) throws Exception {
    shell.write("Nearby.java", source);
    shell.write("policy/META-INF/services/dev.behest.server.policy.Policy", "Nearby");
    shell.outputOfOther(
        Shell.jdkTool("javac"), "-cp", Shell.DIST + "/lib/*", "-d", "policy", "Nearby.java");
    shell.outputOfOther(
        Shell.jdkTool("jar"), "--create", "--file", "policy.jar", "-C", "policy", ".");
    shell.environment.put("BEHEST_PLUGINS", "policy.jar");
    shell.start("server", "--port", "0", "--policy", "nearby").awaitOutput("Listening");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsRun(String name) throws Exception {
    Manual page = Manual.page(name);
    List<String> blocks = page.blocks("sh");
    if (blocks.isEmpty()) {
      return;
    }
    furnish(page);
    for (String block : blocks) {
      List<String> lines = block.lines().map(line -> line.replaceFirst(" +# .*", "")).toList();
      if (lines.stream().anyMatch(NEEDS_MORE.asPredicate())) {
        for (String line : lines) {
          checkOptions(line);
        }
      } else {
        run(lines);
      }
    }
  }

  /** Lays out what the pages take for granted. */
  private void furnish(Manual page) throws IOException {
    String fib = Manual.page("README.md").blocks("java").getFirst().replace("fib(40)", "fib(24)");
    for (String name : List.of("Fib.java", "Fit.java", "Job.java")) {
      shell.write(name, fib);
    }
    for (String block : page.blocks("java")) {
      if (block.contains("class Application")) {
        shell.write("Application.java", block);
      }
    }
    Files.copy(Path.of("src/test/resources/manual/Model.java"), directory.resolve("Model.java"));
    shell.write("in/a.dat", "data");
    Files.createSymbolicLink(directory.resolve("behest"), Shell.DIST.resolve("bin/behest"));
    Files.createSymbolicLink(directory.resolve("behest.key"), shell.home().resolve("behest.key"));
    Files.createSymbolicLink(directory.resolve(Shell.ARCHIVE.getFileName()), Shell.ARCHIVE);
    shell.putOnPath(Shell.DIST.resolve("bin"), Path.of(System.getProperty("java.home"), "bin"));
  }

  /** JUnit warns of each link that it finds. */
  @AfterEach
  void unlink() throws IOException {
    Files.deleteIfExists(directory.resolve("behest"));
    Files.deleteIfExists(directory.resolve(Shell.ARCHIVE.getFileName()));
  }

  private void checkOptions(String line) {
    Matcher command = Pattern.compile("behest ([a-z][^|&]*)").matcher(line.replace("'", ""));
    if (command.find()) {
      BehestCommand.commandLine().parseArgs(command.group(1).strip().split(" +"));
    }
  }

  private void run(List<String> lines) throws Exception {
    StringBuilder script = new StringBuilder();
    for (String line : lines) {
      Matcher check = IS_A_CHECK.matcher(line);
      if (check.matches()) {
        assertThat(Manual.ROOT.resolve(check.group(1))).isExecutable();
      } else if (GOES_ON.matcher(line).matches()) {
        shell
            .startOther("sh", "-c", "exec " + filled(line))
            .awaitOutput(line.contains(" client ") ? "joined" : "Listening");
      } else if (line.contains("--resume")) {
        shell.outputOfOther("sh", "-c", line.replace("JOB", stoppedJob()));
      } else if (line.contains("JOB") || line.contains("HOST")) {
        runScript(script);
        shell.outputOfOther("sh", "-c", filled(line));
      } else {
        script.append(line).append('\n');
      }
    }
    runScript(script);
  }

  /** In one shell, since a line may change its directory or path. */
  private void runScript(StringBuilder script) throws Exception {
    shell.outputOfOther("sh", "-ec", script.toString());
    script.setLength(0);
  }

  private String filled(String line) throws Exception {
    if (line.contains("HOST") && !Files.exists(shell.home().resolve("server/endpoint"))) {
      shell.startServer("0");
      shell.start("client");
    }
    String job =
        line.contains("JOB")
            ? shell
                .json("jobs", "--json")
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject()
                .get("id")
                .getAsString()
            : "";
    return line.replace("JOB", job)
        .replace("HOST:7437", line.contains("HOST") ? shell.serverAddress() : "")
        .replace("--bind 0.0.0.0", "--port 0");
  }

  private String stoppedJob() throws Exception {
    Files.deleteIfExists(directory.resolve("gate"));
    shell.write(
        "Gate.java",
        """
        void main() throws Exception {
          IO.println("waiting");
          while (!new File("gate").exists()) Thread.sleep(10);
        }
        """);
    Shell.Started run = shell.start("run", "Gate.java");
    run.awaitOutput("waiting");
    String job = shell.runningJob();
    run.stop();
    shell.write("gate", "");
    return job;
  }

  @Test
  void theReferenceHasEveryCommandsHelp() throws IOException {
    StringBuilder text =
        new StringBuilder(
            "# Command reference\n\nThis is what `--help` prints. [Commands](commands.md) explains more.\n");
    describe(BehestCommand.commandLine(), text);
    Path file = Manual.ROOT.resolve("docs/reference.md");
    if (System.getProperty("rewrite") != null) {
      Files.writeString(file, text);
    }
    assertThat(file).as("Run with -Drewrite").hasContent(text.toString());
  }

  private static void describe(CommandLine command, StringBuilder text) {
    if (!command.getCommandSpec().usageMessage().hidden()) {
      String help = command.setUsageHelpWidth(120).getUsageMessage(CommandLine.Help.Ansi.OFF);
      text.append(
          "\n## %s\n\n```\n%s```\n".formatted(command.getCommandSpec().qualifiedName(), help));
      command.getSubcommands().values().forEach(sub -> describe(sub, text));
    }
  }
}
