package dev.behest.client.devices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.behest.protocol.DeviceChoice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What loading OpenCL does to a process, which shows only the first time. */
@EnabledOnOs(OS.LINUX)
class FreshProcessTest {
  private static final String NO_DEVICE = "no device\n";

  @TempDir Path directory;

  @Test
  void printsNothingWithoutOpenCl() throws Exception {
    // An empty file hides the machine's own library.
    Files.createFile(directory.resolve("libOpenCL.so.1"));

    assertThat(outputWith(Map.of("LD_LIBRARY_PATH", directory.toString()))).isEqualTo(NO_DEVICE);
  }

  @Test
  void printsNothingWithoutADriver() throws Exception {
    assertThat(outputWith(Map.of("OCL_ICD_VENDORS", directory.toString()))).isEqualTo(NO_DEVICE);
  }

  @Test
  void leavesTheJvmItsSignals() throws Exception {
    String output = outputWith(Map.of("POCL_CACHE_DIR", directory.toString()));

    assumeFalse(output.equals(NO_DEVICE), "There is no OpenCL device");
    // The driver's compiler may report a spoilt first attempt.
    assertThat(output.lines().filter(line -> !line.endsWith("generated.")))
        .containsExactly("/ by zero", "999000", "/ by zero");
  }

  private String outputWith(Map<String, String> environment) throws Exception {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Child.class.getName(),
            directory.resolve("native").toString());
    builder.environment().remove("POCL_SIGFPE_HANDLER");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static final class Child {
    public static void main(String[] args) {
      try (var devices = new Devices(Path.of(args[0]), Child::note)) {
        if (devices.list().isEmpty()) {
          System.out.print(NO_DEVICE);
          return;
        }
        System.out.println(quotient(0));
        Thread.ofPlatform().daemon().start(Child::raiseSegmentationFaults);
        var host = new DeviceHost(devices, DeviceChoice.OPENCL);
        System.out.println(new JobCode(Programs.class).run("halves", host));
        System.out.println(quotient(0));
      }
    }

    private static void note(String note) {
      System.out.println(note);
    }

    private static String quotient(int divisor) {
      try {
        return String.valueOf(1 / divisor);
      } catch (ArithmeticException e) {
        return e.getMessage();
      }
    }

    /** The JVM finds a stack overflow by touching a guard page. */
    private static void raiseSegmentationFaults() {
      while (true) {
        try {
          descend(Long.MAX_VALUE);
        } catch (StackOverflowError expected) {
          LockSupport.parkNanos(20_000_000);
        }
      }
    }

    private static long descend(long levels) {
      return levels == 0 ? 0 : 1 + descend(levels - 1);
    }
  }
}
