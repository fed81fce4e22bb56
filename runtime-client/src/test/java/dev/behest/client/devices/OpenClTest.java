package dev.behest.client.devices;

import static dev.behest.client.devices.DeviceHost.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.behest.client.devices.Portion.Setting;
import dev.behest.protocol.DeviceChoice;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the same programs in plain Java and on a real OpenCL device. */
class OpenClTest {
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final JobCode programs = new JobCode(Programs.class);
  private Path directory;
  private Devices devices;
  private DeviceHost host;

  @BeforeEach
  void open(@TempDir Path temp) {
    directory = temp.resolve("native");
    devices = new Devices(directory, notes::add);
    assumeFalse(devices.list().isEmpty(), "There is no OpenCL device");
    host = new DeviceHost(devices, DeviceChoice.OPENCL);
  }

  @AfterEach
  void close() {
    devices.close();
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ints", "longs", "floats", "doubles"})
  void computesAsJavaDoes(String program) {
    assertSameOnDevice(new JobCode(Arithmetic.class), program);
  }

  @ParameterizedTest
  @ValueSource(strings = {"controlFlow", "everyType", "aliases", "sums", "methodReferences"})
  void runsAsJavaDoes(String program) {
    assertSameOnDevice(programs, program);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grids",
        "rows",
        "records",
        "fields",
        "routes",
        "updatesOneElement",
        "manyCaptures",
        "onAnObject",
        "localArrays",
        "hugeConstants",
        "choicesOfZero",
        "boundsOfNaN",
        "reductions"
      })
  void reachesWhatJavaReaches(String program) {
    assertSameOnDevice(new JobCode(Structures.class), program);
  }

  @Test
  void usesItsOwnFunctionsUnderFastMath() {
    JobCode code = new JobCode(Structures.class);
    double[] exact = (double[]) code.run("inexact", PLAIN);
    double[] fast = (double[]) code.run("inexact", host.withFastMath());

    assertThat(fast).containsExactly(exact, within(1e-11));
    assertThat(fast[1]).isNaN();
    assertThat(host.ranInJava()).isZero();
  }

  @Test
  void takesABuiltKernelFromDiskUnlessThatIsDamaged() throws IOException {
    programs.run("squares", host);
    Path kept;
    try (Stream<Path> files = Files.list(directory.resolve("kernels"))) {
      kept = files.findFirst().orElseThrow();
    }
    FileTime longAgo = FileTime.fromMillis(0);
    Files.setLastModifiedTime(kept, longAgo);
    assertSameOnDevice(new JobCode(Programs.class), "squares");
    assertThat(Files.getLastModifiedTime(kept)).isEqualTo(longAgo);

    byte[] damaged = Files.readAllBytes(kept);
    damaged[damaged.length / 2]++;
    Files.write(kept, damaged);
    assertSameOnDevice(new JobCode(Programs.class), "squares");
    assertThat(Files.readAllBytes(kept)).isNotEqualTo(damaged);
  }

  /** Arrays compare by bits, so that -0.0 differs from 0.0. */
  private void assertSameOnDevice(JobCode code, String program) {
    assertThat(code.run(program, host)).isEqualTo(code.run(program, PLAIN));
    assertThat(host.ranInJava()).isZero();
  }

  @ParameterizedTest
  @ValueSource(classes = {Programs.class, Structures.class})
  void leavesAFaultToJavaWithTheArraysUntouched(Class<?> type) {
    JobCode code = new JobCode(type);
    Object[] outcomes = (Object[]) code.run("faults", host);

    assertThat(outcomes).isEqualTo(code.run("faults", PLAIN)).doesNotContain("no exception");
    assertThat(host.ranInJava()).isEqualTo(outcomes.length);
  }

  @Test
  void namesTheLineThatCannotBeTranslated() {
    assertThatThrownBy(() -> programs.run("sines", host))
        .hasMessageFindingMatch("Programs.java:\\d+: calls Math.sin");
  }

  @Test
  void servesManyVirtualThreadsEvenIfInterrupted() throws Exception {
    Callable<Object> call =
        () -> {
          Thread.currentThread().interrupt();
          Object result = programs.run("squares", host);
          assertThat(Thread.interrupted()).isTrue();
          return result;
        };
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Object> result : threads.invokeAll(Collections.nCopies(50, call))) {
        assertThat(result.get()).isEqualTo(programs.run("squares", PLAIN));
      }
    }
    assertThat(host.ranInJava()).isZero();
  }

  @Test
  void movesAHeavyPortionToAFasterDevice() {
    var clock = new AtomicLong();
    var workshop = new Workshop(() -> OpenCl.devices(directory, notes::add));
    try (var auto = new Devices(new Setting(workshop, notes::add, true, clock::get))) {
      var slow = new DeviceHost(auto, DeviceChoice.AUTO, () -> clock.addAndGet(1_000_000_000));

      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                int before = slow.ranInJava();
                assertThat(programs.run("squares", slow)).isEqualTo(programs.run("squares", PLAIN));
                return slow.ranInJava() == before;
              });
    }
  }

  @Test
  void letsAJobsClassesGo() {
    try (var fresh = new Devices(directory, notes::add)) {
      WeakReference<JobCode> job = runAndDrop(fresh);

      await()
          .until(
              () -> {
                System.gc();
                return job.refersTo(null);
              });
    }
  }

  private static WeakReference<JobCode> runAndDrop(Devices devices) {
    var job = new JobCode(Programs.class);
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(job);
    try {
      job.run("squares", new DeviceHost(devices, DeviceChoice.OPENCL));
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
    return new WeakReference<>(job);
  }

  @Test
  void unpacksIntoAPrivateDirectory() throws IOException {
    assertThat(Files.getPosixFilePermissions(directory))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(System.getProperty("java.io.tmpdir")).doesNotStartWith(directory.toString());
  }
}
