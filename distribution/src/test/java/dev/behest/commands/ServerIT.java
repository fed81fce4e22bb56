package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A server and clients that are started by hand. */
class ServerIT extends InShell {
  private static final String PROGRAM =
      """
      import dev.behest.Order;
      import java.nio.file.*;
      class Jobs {
        @Order(main = true) static long sum(int from, int to) throws Exception {
          if (to - from == 1) {
            while (!Files.exists(Path.of("gate"))) Thread.sleep(20);
            return from;
          }
          long left = sum(from, (from + to) / 2);
          long right = sum((from + to) / 2, to);
          return left + right;
        }
        @Order static void spin() { System.out.println("spinning"); while (true) {} }
        @Order(attempts = 2) static int halt() { Runtime.getRuntime().halt(9); return 0; }
        public static void main(String[] args) {
          try { halt(); } catch (RuntimeException e) { System.out.println(e.getMessage()); }
        }
      }
      """;

  @Test
  void aSecondClientTakesAShareAndTheResultOutlivesTheServer() throws Exception {
    shell.write("Jobs.java", PROGRAM);
    Shell.Started server = shell.startServer("0");
    String address = shell.serverAddress();
    assertThat(Files.getPosixFilePermissions(shell.home().resolve("behest.key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    shell.start("client", "--server", address, "--slots", "1");
    String job = shell.output("submit", "--server", address, "Jobs.java", "0", "16").strip();
    Shell.eventually(
        () ->
            values(
                        shell
                            .json("status", job, "--json")
                            .getAsJsonObject()
                            .getAsJsonArray("counts"),
                        "client")
                    .size()
                == 1);

    shell.start("client", "--server", address, "--slots", "1");
    Shell.eventually(
        () ->
            values(
                        shell.json("orders", job, "--state", "running", "--json").getAsJsonArray(),
                        "client")
                    .size()
                == 2);
    assertThat(shell.output("clients").lines().filter(line -> line.contains("1 of 1"))).hasSize(2);
    assertThat(shell.run("result", "--no-wait", job).err()).contains("still running");
    shell.write("gate", "");
    assertThat(shell.output("result", job)).isEqualTo("120\n");
    assertThat(
            values(
                shell.json("status", job, "--json").getAsJsonObject().getAsJsonArray("counts"),
                "client"))
        .hasSize(2);

    server.process().destroyForcibly().waitFor();
    assertThat(shell.output("result", job)).isEqualTo("120\n");
    shell.startServer(address.substring(address.indexOf(':') + 1));
    assertThat(
            shell
                .json("result", "--server", address, "--json", job)
                .getAsJsonObject()
                .get("result")
                .getAsString())
        .isEqualTo("120");
    Shell.eventually(() -> shell.json("clients", "--json").getAsJsonArray().size() == 2);
  }

  @Test
  void aJobOutlivesItsClientAndWaitsForAServer() throws Exception {
    shell.write("Jobs.java", PROGRAM);
    String job = shell.output("submit", "Jobs.java", "0", "4").strip();
    shell.startServer("0");
    Shell.Started first = shell.start("client");
    Shell.eventually(() -> shell.output("status", job).contains("running"));
    first.stop();
    assertThat(shell.json("clients", "--json").getAsJsonArray()).isEmpty();
    shell.write("gate", "");
    shell.start("client");
    assertThat(shell.output("result", job)).isEqualTo("6\n");
  }

  @Test
  void theSupervisorReplacesAWorkerThatSpinsOrHalts() throws Exception {
    shell.write("Jobs.java", PROGRAM);
    shell.startServer("0");
    shell.start("client", "--slots", "1");
    String spinning = shell.output("submit", "--procedure", "spin", "Jobs.java").strip();
    Shell.eventually(() -> shell.output("logs", spinning).equals("spinning\n"));
    shell.output("cancel", spinning);

    Result result = shell.run("run", "--server", shell.serverAddress(), "Jobs.java");
    assertThat(result.out())
        .startsWith("Gave up on Jobs.halt: the client running it was lost 2 times");
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void whatAnInitializerSetsOnAClientOutlastsAChangeOfSettings() throws Exception {
    shell.write(
        "Lazy.java",
        """
        class Lazy {
          static class Library {
            static { System.setProperty("unit", "inch"); }
            static String unit() { return System.getProperty("unit"); }
          }
          @dev.behest.Order static String seen() { return Library.unit(); }
          public static void main(String[] args) {
            System.out.println(seen());
            System.setProperty("other", "set");
            System.out.println(seen());
            System.setProperty("unit", "foot");
            System.out.println(seen());
          }
        }
        """);

    assertThat(shell.output("run", "--clients", "1", "Lazy.java")).isEqualTo("inch\ninch\nfoot\n");
  }

  @Test
  void aJobsSettingsHoldOnAClientAndGoWithIt() throws Exception {
    shell.write(
        "Settings.java",
        """
        class Settings {
          @dev.behest.Order static String seen() {
            return System.getProperty("unit") + " " + String.format("%.1f", 1.5) + " " + java.time.ZoneId.systemDefault();
          }
          public static void main(String[] args) {
            if (args.length > 0) java.util.Locale.setDefault(java.util.Locale.FRANCE);
            System.out.println(seen());
            if (args.length > 1) {
              java.util.Map.of("unit", args[1]).forEach(System::setProperty);
              System.out.println(seen());
              System.getProperties().remove("unit");
              System.out.println(seen());
            }
          }
          @dev.behest.Order(main = true) static String meddle() {
            java.util.Locale.setDefault(java.util.Locale.FRANCE);
            System.setProperty("unit", "mile");
            return seen();
          }
        }
        """);
    shell.startServer("0");
    shell.start("client");
    String server = "--server=" + shell.serverAddress();
    assertThat(
            shell.output(
                "run",
                server,
                "-Dunit=m",
                "-Duser.language=de",
                "-Duser.timezone=Asia/Tokyo",
                "Settings.java"))
        .isEqualTo("m 1,5 Asia/Tokyo\n");
    assertThat(
            shell.output(
                "run",
                server,
                "-Duser.language=en",
                "-Duser.timezone=UTC",
                "-Dunit=m",
                "Settings.java",
                "in French",
                "ft"))
        .isEqualTo("m 1,5 UTC\nft 1,5 UTC\nnull 1,5 UTC\n");
    String meddling =
        shell.output("submit", "-Duser.language=en", "-Duser.timezone=UTC", "Settings.java");
    assertThat(shell.output("result", meddling.strip())).isEqualTo("mile 1,5 UTC\n");
    assertThat(
            shell.output(
                "run", server, "-Duser.language=en", "-Duser.timezone=UTC", "Settings.java"))
        .isEqualTo("null 1.5 UTC\n");
  }

  private static Set<String> values(JsonArray objects, String field) {
    return objects.asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(object -> object.get(field).getAsString())
        .collect(Collectors.toSet());
  }
}
