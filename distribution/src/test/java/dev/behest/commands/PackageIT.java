package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.behest.protocol.link.ClusterKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Behest away from its build: the archive, a clone, and a new project. */
class PackageIT extends InShell {
  private static final String MAIN_JOB = "cd 'some where' && exec \"$0\" sample features --json";

  @Test
  void theArchiveRunsTheMainJobWithOnlyAJdk() throws Exception {
    Path launcher = unpack().resolve("bin/behest");
    Path link = Files.createSymbolicLink(directory.resolve("linked"), launcher);
    shell.environment.put("JAVA_HOME", "");
    shell.environment.put("PATH", System.getProperty("java.home") + "/bin:/usr/bin:/bin");
    Files.createDirectory(directory.resolve("some where"));
    MainJobIT.assertReference(shell.startOther("sh", "-c", MAIN_JOB, link.toString()).await(), 23);
    assertThat(shell.outputOfOther(link.toString(), "--version"))
        .startsWith("behest " + System.getProperty("behest.version") + " ");
    try (Stream<Path> files = Files.walk(launcher.resolve("../..").normalize())) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .contains("LICENSE", "Containerfile", "behest.cmd")
          .noneMatch(name -> name.matches("(spark|scala)-.*|.*\\.(aot|key)"));
    }
  }

  @Test
  void aCloneBuildsItselfAndRunsTheMainJob() throws Exception {
    assumeTrue(Files.exists(Manual.ROOT.resolve(".git")), "this is not a repository");
    shell.outputOfOther("git", "clone", "--quiet", Manual.ROOT.toUri().toString(), "a clone");
    Files.createDirectory(directory.resolve("some where"));
    shell.putOnPath();
    MainJobIT.assertReference(
        shell.outputOfOther("sh", "-c", MAIN_JOB, directory + "/a clone/behest"), 23);
  }

  @Test
  void aNewProjectPassesItsTestsAndRunsOnTwoClients() throws Exception {
    shell.putOnPath();
    String launcher = unpack() + "/bin/behest";
    assertThat(shell.startOther(launcher, "new", "My Primes").await().err()).isEmpty();
    assertThat(shell.outputOfOther("mvn", "--batch-mode", "--file", "My Primes/pom.xml", "package"))
        .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0")
        .doesNotContain("[WARNING]");
    String jar = "My Primes/target/my-primes.jar";
    assertThat(shell.outputOfOther(launcher, "run", "--clients", "2", jar))
        .isEqualTo("348513 primes below 5000000\n");
    String job =
        shell
            .json("jobs", "--json")
            .getAsJsonArray()
            .get(0)
            .getAsJsonObject()
            .get("id")
            .getAsString();
    assertThat(
            Pattern.compile("client-\\w+")
                .matcher(shell.output("status", job))
                .results()
                .map(MatchResult::group)
                .distinct())
        .hasSize(2);
    assertThat(shell.outputOfOther(Shell.jdkTool("java"), "-cp", jar, "example.Launch", "100"))
        .isEqualTo("25 primes below 100\n");

    Result again = shell.run("new", "My Primes");
    assertThat(again.exitCode()).isOne();
    assertThat(again.err()).contains("is there already");
  }

  /** What {@code behest.cmd} starts. */
  @Test
  void theWindowsLauncherPassesOptionsArgumentsAndTheExitCode() throws Exception {
    shell.write(
        "Echo.java",
        """
        void main(String[] args) {
          IO.println(List.of(args) + " " + System.getProperty("a") + " " + (Runtime.getRuntime().maxMemory() < 300e6));
          System.exit(4);
        }
        """);
    Shell.Started run =
        shell.startOther(
            Shell.jdkTool("java"),
            "-cp",
            Shell.DIST + "/lib/*",
            "dev.behest.admin.Relaunch",
            "run",
            "-J-Xmx256m",
            "-Da=b c",
            "Echo.java",
            "C:\\new \"x\"",
            "",
            "#@",
            "-J-Xbad");
    assertThat(run.await())
        .isEqualTo(new Result("[C:\\new \"x\", , #@, -J-Xbad] b c true\n", "", 4));
  }

  @Test
  void completesCommandsAndOptions() throws Exception {
    shell.write("completion", shell.output("completion"));
    String script =
        ". ./completion; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); COMP_LINE=\"$*\"; _complete_behest; echo \"${COMPREPLY[@]}\"";
    assertThat(shell.outputOfOther("bash", "-c", script, "-", "behest", "doc"))
        .isEqualTo("doctor\n");
    assertThat(
            shell.outputOfOther("bash", "-c", script, "-", "behest", "cluster", "slurm", "--par"))
        .isEqualTo("--partition\n");
  }

  @Test
  void theDoctorFindsEachFaultAndSaysHowToMendIt() throws Exception {
    assertThat(faults()).isEmpty();
    Shell.Started server = shell.startServer("0");
    String address = shell.serverAddress();
    assertThat(faults("--server", address)).isEmpty();
    assertThat(faults("--server", address, "--key", "missing")).containsOnlyKeys("key", "server");
    Path other = Files.createDirectory(directory.resolve("other")).resolve("behest.key");
    ClusterKey.readOrCreate(other);
    assertThat(faults("--server", address, "--key", other.toString()).get("server"))
        .contains("is not the key of the server");
    Files.setPosixFilePermissions(other, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(faults("--key", other.toString()).get("key")).contains("chmod 600");
    server.stop();
    assertThat(faults("--server", address).get("server"))
        .contains("Cannot reach", "--bind 0.0.0.0");
    shell.environment.put("OCL_ICD_VENDORS", other.getParent().toString());
    assertThat(shell.output("doctor")).contains("No device", "driver");
    shell.environment.put("BEHEST_HOME", other.toString());
    assertThat(faults().get("home")).contains("not a directory");
  }

  private Map<String, String> faults(String... options) throws Exception {
    Result result =
        shell.run(
            Stream.concat(Stream.of("doctor", "--json"), Stream.of(options))
                .toArray(String[]::new));
    Map<String, String> faults =
        JsonParser.parseString(result.out()).getAsJsonArray().asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(check -> check.get("verdict").getAsString().equals("fault"))
            .collect(Collectors.toMap(check -> check.get("id").getAsString(), Object::toString));
    assertThat(result.exitCode()).isEqualTo(faults.isEmpty() ? 0 : 1);
    return faults;
  }

  private Path unpack() throws Exception {
    Path place = Files.createDirectory(directory.resolve("my programs"));
    shell.outputOfOther("tar", "-xzf", Shell.ARCHIVE.toString(), "-C", place.toString());
    return place.resolve("behest-" + System.getProperty("behest.version"));
  }
}
