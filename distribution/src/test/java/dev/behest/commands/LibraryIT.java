package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary applications, under plain {@code java} with no options, that use Behest. */
class LibraryIT extends InShell {
  private static final Path RESOURCES = Path.of("src/test/resources").toAbsolutePath();
  private static final String OTHER_VERSIONS =
      Path.of("target/other-versions").toAbsolutePath() + "/*";

  private String classPath;

  private void compile(String sources, String libraries) throws Exception {
    classPath =
        String.join(
            ":",
            shell.output("classpath").strip(),
            libraries,
            RESOURCES + "/" + sources,
            "classes");
    shell.outputOfOther(
        "sh",
        "-c",
        "\"$0\" -proc:full -cp \"$1\" -d classes \"$2\"/*.java",
        Shell.jdkTool("javac"),
        classPath,
        RESOURCES + "/" + sources);
  }

  private Shell.Started java(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(Shell.jdkTool("java"), "-cp", classPath));
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(directory.resolve("tmp")));
    command.addAll(List.of(arguments));
    return shell.startOther(command.toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callsGiveTypedFuturesThatOverlapFailAndCancel(boolean onServer) throws Exception {
    compile("library", "none");
    String option = "--slots=2";
    if (onServer) {
      option = "--server=" + WatchedServer.start(shell).address();
      shell.start("client", "--slots", "2");
    }
    assertThat(java("App", "calls", option).output())
        .isEqualTo(
            """
            75025 Span[least=apple, most=quince]
            3.5
            55
            42
            printed in an order
            metre 1,5 Asia/Tokyo
            1 [span, span, calls, main]
            negative [1, 2, -3]
            Data[5]
            HELLO
            2
            17600
            """);
  }

  @Test
  void closingLeavesNothingBehind() throws Exception {
    compile("library", "none");
    assertThat(java("App", "closing", "--clients=1", "--slots=2").await())
        .isEqualTo(
            new Result("1970-01-01\ntrue Behest was closed.\n".repeat(2) + "as before\n", "", 0));
  }

  @Test
  void theRuntimeEndsWithAnApplicationThatIsKilled() throws Exception {
    compile("library", "none");
    Shell.Started application = java("App", "hang", "--clients=1");
    Shell.eventually(() -> Files.exists(directory.resolve("spinning")));
    List<ProcessHandle> family = application.process().descendants().toList();
    assertThat(family).hasSize(2);
    application.kill();
    Shell.eventually(() -> family.stream().allMatch(process -> process.info().command().isEmpty()));
    assertThat(directory.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void oneCallRunsAWholeMain() throws Exception {
    compile("library", "none");
    Shell.Started run = java("App", "main", "--slots=2");
    try (Writer in = run.process().outputWriter()) {
      in.write("typed");
    }
    assertThat(run.await())
        .isEqualTo(new Result("6765 -a \"b\" \\c metre\n2 typed\nexit 3\n", "", 0));
    assertThat(java("App", "itself").await().err()).contains("running under Behest already");
  }

  @Test
  void mistakesAreNamed() throws Exception {
    compile("library", "none");
    assertThat(java("App", "mistakes").output())
        .isEqualTo(
            """
            Behest could not start. --slots must be from 0 to 4096, not -1.
            Behest could not start. Unknown option: '--slot'
            Behest could not start. Unrecognized option: -Xnonsense
            Behest could not start. There is no key file at no.key. Copy the server's key file here and name it with --key.
            true
            Behest's runtime has ended with exit code 7.
            Behest's runtime has ended with exit code 7.
            """);
    assertThat(directory.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aTestThatSetsAStaticFieldOfAnotherDirectoryIsTold() throws Exception {
    shell.write(
        "main/Model.java",
        "class Model { static int scale = 1; @dev.behest.Order static int f(int n) { return scale * n; } }");
    shell.write(
        "test/Check.java",
        """
        class Check {
          public static void main(String[] args) {
            Model.scale = 3;
            try (var behest = dev.behest.Behest.open()) { System.out.println(ModelOrders.f(behest, 2).join()); }
          }
        }
        """);
    classPath = shell.output("classpath").strip() + ":test:main";
    for (String source : List.of("main/Model.java", "test/Check.java")) {
      shell.outputOfOther(
          Shell.jdkTool("javac"),
          "-proc:full",
          "-cp",
          classPath,
          "-d",
          source.substring(0, 4),
          source);
    }
    assertThat(java("Check").await().err()).contains("[ReadsMutableStatic]", "Check.java:3");
  }

  @Test
  void aProgramHasItsOwnLibrariesResourcesAndServices() throws Exception {
    compile("libraries", OTHER_VERSIONS);
    String plain = java("Uses").output();
    assertThat(plain)
        .isEqualTo(
            "false [1, 2] 2.21.4 2.2.224 (2023-09-17)\n9.81 9.81 9.81 9.81 9.81 1 true\nmetre 10000 metre\n");
    assertThat(java("Uses", "--slots=2").output()).isEqualTo(plain);
    String server = WatchedServer.start(shell).address();
    shell.start("client");
    // A client's second job finds JDBC started already.
    for (int job = 0; job < 2; job++) {
      Result result =
          shell.run(
              "run",
              "--server",
              server,
              "--classpath",
              OTHER_VERSIONS,
              RESOURCES + "/libraries/Uses.java");
      assertThat(result.out()).as(result.err()).isEqualTo(plain);
      assertThat(result.err()).contains("INFO own - logged");
    }
  }
}
