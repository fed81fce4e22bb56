package dev.behest.client.devices;

import static dev.behest.client.devices.DeviceHost.PLAIN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.behest.protocol.DeviceChoice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random kernels give Java's bits on a real device. {@code -Dkernels=N} says how many, and {@code
 * -Dfirst=N} from which seed on. {@code scripts/kernels} passes these on.
 */
class RandomKernelsTest {
  private static final int BATCH_SIZE = 50;

  @TempDir Path directory;

  @Test
  void aDeviceGivesJavasBits() throws Exception {
    long first = Long.getLong("first", 0);
    List<List<Long>> batches =
        LongStream.range(first, first + Long.getLong("kernels", 10))
            .boxed()
            .gather(Gatherers.windowFixed(BATCH_SIZE))
            .toList();
    try (Devices devices = new Devices(directory.resolve("native"), _ -> {})) {
      assumeFalse(devices.list().isEmpty(), "There is no OpenCL device");
      for (List<Long> seeds : batches) {
        try (URLClassLoader loader = compile(seeds)) {
          JobCode code = new JobCode(loader.loadClass("Kernels"));
          seeds.forEach(seed -> compare(seed, code, new DeviceHost(devices, DeviceChoice.OPENCL)));
        }
      }
    }
  }

  private static void compare(long seed, JobCode code, DeviceHost host) {
    String name = "scripts/kernels -Dkernels=1 -Dfirst=" + seed + "\n" + RandomKernel.source(seed);
    List<?> expected = (List<?>) code.run("seed" + seed, PLAIN);
    assertThat(code.run("seed" + seed, host)).as("%s", name).isEqualTo(expected);
    assertThat(host.ranInJava())
        .as("runs left to Java, in %s", name)
        .isEqualTo(
            expected.stream().filter(result -> result.toString().startsWith("threw")).count());
  }

  private URLClassLoader compile(List<Long> seeds) throws IOException {
    Path classes = Files.createTempDirectory(directory, "batch");
    String source =
        """
        import dev.behest.client.devices.*;
        import dev.behest.hook.*;
        import java.util.*;
        class Kernels { %s %s }
        """
            .formatted(
                RandomKernel.SHARED, seeds.stream().map(RandomKernel::source).collect(joining()));
    Path file = Files.writeString(classes.resolve("Kernels.java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", file.toString());
    assertThat(status).as(errors.toString(Charset.defaultCharset())).isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }
}
