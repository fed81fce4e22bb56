package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Clients with a device and without. */
class DevicesIT extends InShell {
  private static final String NO_DRIVER = "export OCL_ICD_VENDORS=\"$PWD/none\"";

  @BeforeEach
  void write() throws Exception {
    Files.createDirectory(directory.resolve("none"));
    shell.write(
        "Needs.java",
        """
        import dev.behest.*;
        class Needs {
          @Order(device = true, main = true) static long squares(int n) {
            return Parallel.sumLong(n, i -> i * i) + Parallel.sumLong(n, i -> 1);
          }
          @Order static long outer() { return squares(4); }
          public static void main(String[] args) { System.out.println(outer()); }
        }
        """);
  }

  @Test
  void aRunOnItsOwnRefusesToWaitForADevice() throws Exception {
    Result refused = shell.startAfter(NO_DRIVER, "run", "Needs.java").await();

    assertThat(refused.exitCode()).isNotZero();
    assertThat(refused.err()).contains("Needs.squares is marked device = true", "--device java");
    assertThat(shell.startAfter(NO_DRIVER, "run", "--device=java", "Needs.java").await().out())
        .isEqualTo("18\n");
  }

  @Test
  void anOrderWaitsForAClientWithADeviceAndSaysWhereItsPortionsRan() throws Exception {
    Result alone = shell.run("run", "--device=opencl", "Needs.java");
    assumeFalse(alone.err().contains("no OpenCL device"), "no OpenCL device");
    assertThat(alone.out()).isEqualTo("18\n");
    shell.startServer("0");
    String server = "--server=" + shell.serverAddress();
    shell.startAfter(NO_DRIVER, "client", "--slots=1").awaitOutput("has joined");
    String submitted = shell.output("submit", server, "--device=opencl", "Needs.java", "3").strip();
    Shell.Started run = shell.start("run", server, "--device=opencl", "Needs.java");
    run.awaitOutput("a client that has a device");

    shell.start("client", "--slots=1");

    assertThat(run.await().out()).isEqualTo("18\n");
    assertThat(shell.output("result", server, submitted)).isEqualTo("8\n");
    List<JsonObject> clients = objects(shell.json("clients", server, "--json"));
    assertThat(clients.getFirst().getAsJsonArray("devices")).isEmpty();
    String device = objects(clients.getLast().get("devices")).getFirst().get("name").getAsString();
    assertThat(shell.output("clients", server)).contains(device);
    String order =
        objects(shell.json("orders", server, submitted, "--json"))
            .getFirst()
            .get("id")
            .getAsString();
    assertThat(
            objects(shell.json("order", server, order, "--json").getAsJsonObject().get("portions")))
        .map(
            portion ->
                portion.get("kind").getAsString()
                    + " "
                    + portion.get("place").getAsString()
                    + " "
                    + portion.get("device").isJsonNull())
        .containsExactly(
            "S before Needs.java:4 true",
            "P Needs.java:4 false",
            "S before Needs.java:4 true",
            "P Needs.java:4 false",
            "S after Needs.java:4 true");
    assertThat(shell.output("order", server, order))
        .containsPattern("P +Needs.java:4 +\\Q" + device + "\\E +1 +[0-9.,]+ ms");
  }

  @Test
  void aRunSaysSoAlsoIfItComesToNeedADeviceLate() throws Exception {
    shell.write(
        "Late.java",
        """
        class Late {
          @dev.behest.Order(device = true) static int last() { return 1; }
          @dev.behest.Order static int first() throws Exception {
            while (!new java.io.File("gate").exists()) Thread.sleep(10);
            return 1;
          }
          public static void main(String[] args) throws Exception { if (first() > 0) System.out.println(last()); }
        }
        """);
    shell.startServer("0");
    Shell.Started run =
        shell.start(
            "run", "--server=" + shell.serverAddress(), "-Dbehest.ahead=never", "Late.java");
    run.awaitOutput("waiting for a client. Start one");
    shell.startAfter(NO_DRIVER, "client");
    shell.write("gate", "");
    run.awaitOutput("a client that has a device");
  }

  private static List<JsonObject> objects(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject).toList();
  }
}
