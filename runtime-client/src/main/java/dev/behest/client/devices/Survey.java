package dev.behest.client.devices;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.protocol.DeviceInfo;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Lists the devices from a short-lived JVM, since drivers would double an idle worker's memory. */
final class Survey {
  /** A driver may print lines of its own. */
  private static final String CPU = "behest-cpu ";

  private static final String OTHER = "behest-device ";

  private Survey() {}

  public static void main(String[] args) {
    for (Device device : OpenCl.devices(Path.of(args[0]), System.err::println)) {
      System.out.println((device.isCpu() ? CPU : OTHER) + device.name());
    }
  }

  static List<DeviceInfo> take(Path privateDirectory) {
    if (!OpenCl.isInstalled()) {
      return List.of();
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dstdout.encoding=UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                Survey.class.getName(),
                privateDirectory.toString())
            .redirectErrorStream(true);
    try (BufferedReader output = builder.start().inputReader(UTF_8)) {
      return output
          .lines()
          .filter(line -> line.startsWith(CPU) || line.startsWith(OTHER))
          .map(line -> new DeviceInfo(line.substring(line.indexOf(' ') + 1), line.startsWith(CPU)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
