package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.link.ClusterKey;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

/** Each mistake gets a short message that names the cause, and a non-zero exit. */
class MistakesIT extends InShell {
  @Test
  void inThePrograms() throws Exception {
    shell.write("Broken.java", "class Broken {\n  int x = \"text\";\n}\n");
    shell.write(
        "Marked.java",
        "class Marked {\n  @dev.behest.Order\n  static void f(@dev.behest.Out int[] a) {}\n}\n");
    shell.write("Idle.java", "class Idle {}");
    shell.write("notes.txt", "not a jar");
    assertRefused("There is no such file: Gone.java", "run", "Gone.java");
    assertRefused("Broken.java:2: error: incompatible types", "run", "Broken.java");
    assertRefused("Marked.java:3: error: [OutNotData]", "run", "Marked.java");
    assertRefused("notes.txt is not a jar", "run", "notes.txt");
    assertRefused("There is no sample 'featurs'. There is: ", "sample", "featurs");
    assertThat(shell.json("jobs", "--json").getAsJsonArray()).isEmpty();
    assertRefused("Idle has no main method", "run", "Idle.java");
  }

  @Test
  void onTheCommandLine() throws Exception {
    assertRefused("Unknown job 'abc'", "status", "abc");
    assertRefused("Unknown order 'xyz'", "order", "xyz");
    assertRefused("Did you mean: behest status", "statsu");
    assertRefused("--slots must be from", "sample", "--slots", "-1", "features");
    assertRefused("is not a server address", "jobs", "--server", "a:b:c");
    assertRefused("No server is running on this home", "client");
  }

  @Test
  void inReachingAServer() throws Exception {
    String unused;
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertRefused("Address already in use", "server", "--port", "" + taken.getLocalPort());
      unused = "127.0.0.1:" + taken.getLocalPort();
    }
    assertRefused("Cannot reach the server at " + unused, "jobs", "--server", unused);
    assertRefused("Cannot reach the server at " + unused, "client", "--server", unused);

    shell.startServer("0");
    String address = shell.serverAddress();
    ClusterKey.readOrCreate(directory.resolve("other.key"));
    assertRefused("A server is already running on this home", "server", "--port", "0");
    assertRefused(
        "is not the key of the server", "jobs", "--server", address, "--key", "other.key");
    assertRefused(
        "is not the key of the server", "client", "--server", address, "--key", "other.key");
    assertRefused(
        "There is no key file at gone.key",
        "sample",
        "--server",
        address,
        "--key",
        "gone.key",
        "features");
  }

  private void assertRefused(String message, String... arguments) throws Exception {
    Result result = shell.run(arguments);
    assertThat(result.err()).contains(message).doesNotContain("\tat ");
    assertThat(result.err().lines()).hasSizeLessThan(6);
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isNotZero();
  }
}
