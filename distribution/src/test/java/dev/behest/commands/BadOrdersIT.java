package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Orders that end their JVM or never end, and the jobs beside them. */
class BadOrdersIT extends InShell {
  private static final String PROGRAM =
      """
      import dev.behest.Order;
      import java.nio.file.*;
      import java.util.*;
      class Bad {
        @Order(attempts = 2) static int exit() throws Exception { log("exit"); System.exit(3); return 0; }
        @Order(attempts = 1) static int halt() throws Exception { log("halt"); Runtime.getRuntime().halt(4); return 0; }
        @Order(attempts = 1) static int hoard() throws Exception {
          log("hoard");
          List<long[]> all = new ArrayList<>();
          while (true) all.add(new long[1 << 17]);
        }
        @Order static int raise() throws Exception { log("raise"); throw new IllegalStateException("raised"); }
        @Order(timeout = 1) static int late() { while (true) {} }
        @Order(attempts = 1) static int neighbour() throws Exception {
          while (!Files.exists(Path.of("log"))) Thread.sleep(20);
          return 7;
        }
        @Order(attempts = 1) static String attempt(String name) throws Exception {
          try {
            return "" + switch (name) {
              case "halt" -> halt();
              case "hoard" -> hoard();
              case "late" -> late();
              case "start" -> new ProcessBuilder("sleep", "60").start().pid();
              default -> raise();
            };
          } catch (RuntimeException e) { return e.getMessage(); }
        }
        @Order static int exitBelow() throws Exception { return 1 + exit(); }
        @Order static void spin() throws Exception {
          Process child = new ProcessBuilder("sleep", "600").start();
          Files.move(Files.writeString(Path.of("pid"), "" + child.pid()), Path.of("child"));
          while (true) {}
        }
        @Order static String load() throws Exception {
          System.load(Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("syslookup")).toString());
          log("load");
          while (!Files.exists(Path.of("gate"))) Thread.sleep(20);
          return "loaded";
        }
        public static void main(String[] args) throws Exception {
          if (args.length == 0) {
            var beside = dev.behest.Data.of(neighbour());
            try { exit(); } catch (RuntimeException e) { System.out.println(e.getMessage()); }
            System.out.println(beside.get());
          }
          inTurn(List.of(args));
        }
        // The later calls of a loop would be guessed, and so be run more often.
        static void inTurn(List<String> names) throws Exception {
          if (names.isEmpty()) return;
          System.out.println(attempt(names.getFirst()));
          inTurn(names.subList(1, names.size()));
        }
        static void log(String name) throws Exception {
          Files.writeString(Path.of("log"), name + "\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
      }
      """;

  @BeforeEach
  void write() throws IOException {
    shell.write("Bad.java", PROGRAM);
  }

  @Test
  void anOrderThatEndsItsJvmFailsByNameAndNoOtherDoes() throws Exception {
    shell.startServer("0");
    String server = "--server=" + shell.serverAddress();
    shell.start("client", server, "--slots", "2", "-J-Xmx96m");

    assertThat(shell.output("run", server, "Bad.java"))
        .matches("Gave up on Bad.exit: .* lost 2 times.* It calls System.exit\\(3\\).\n7\n");
    assertThat(shell.output("run", server, "Bad.java", "halt", "hoard", "raise", "late").lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("Gave up on Bad.halt", "with status 4"),
            line -> assertThat(line).contains("Gave up on Bad.hoard", "uses up the heap"),
            line -> assertThat(line).isEqualTo("raised"),
            line -> assertThat(line).isEqualTo("Bad.late did not end within its timeout of 1 s."));
    Result submitted = shell.run("result", submit("exitBelow"));
    assertThat(submitted.err()).contains("Gave up on Bad.exit:");
    assertThat(submitted.exitCode()).isOne();
    assertThat(Files.readAllLines(directory.resolve("log")))
        .containsExactly("exit", "exit", "halt", "hoard", "raise", "exit", "exit");
  }

  @Test
  void aTimeoutFreesTheOnlySlotOfAnEmbeddedRun() throws Exception {
    String output = shell.output("run", "--slots", "1", "Bad.java", "late", "start");
    assertThat(output).startsWith("Bad.late did not end within its timeout of 1 s.\n");
    // As under plain java, a child process outlives a program that ends by itself.
    long child = Long.parseLong(output.lines().toList().getLast());
    assertThat(ProcessHandle.of(child).map(ProcessHandle::destroy)).contains(true);
  }

  @Test
  void aJobThatSpinsKeepsNoOtherOutAndIsCancelledAlone() throws Exception {
    shell.startServer("0");
    String spinning = submit("spin");
    assertThat(shell.output("status", spinning)).containsPattern("waiting for +a client");
    Shell.Started client = shell.start("client", "--server", shell.serverAddress(), "--slots", "1");
    Path pid = directory.resolve("child");
    Shell.eventually(() -> Files.exists(pid));
    ProcessHandle child = ProcessHandle.of(Long.parseLong(Files.readString(pid))).orElseThrow();

    String second = submit("load");
    Shell.eventually(() -> Files.exists(directory.resolve("log")));
    shell.output("cancel", spinning);
    Shell.eventually(() -> !child.isAlive());
    shell.write("gate", "");
    assertThat(shell.output("result", second)).isEqualTo("loaded\n");
    Shell.eventually(() -> shell.output("clients").contains("0 of 1"));

    assertThat(shell.output("result", submit("load"))).isEqualTo("loaded\n");
    assertThat(shell.run("result", submit("late")).err()).contains("Bad.late did not end within");
    assertThat(Files.readString(client.err())).doesNotContain("Starting another");
  }

  private String submit(String procedure) throws Exception {
    return shell.output("submit", "--procedure", procedure, "Bad.java").strip();
  }
}
