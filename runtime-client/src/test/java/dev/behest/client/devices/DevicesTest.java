package dev.behest.client.devices;

import static dev.behest.client.devices.DeviceHost.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.client.devices.Portion.Setting;
import dev.behest.codegen.kernel.Kernel.Need;
import dev.behest.protocol.DeviceChoice;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Where portions are sent, with a clock that the test moves and a device that always fails. */
class DevicesTest {
  private static final long SLOW = Timings.HEAVY_NANOS;

  private final JobCode programs = new JobCode(Programs.class);
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final List<Device> installed = new CopyOnWriteArrayList<>();
  private final AtomicInteger searches = new AtomicInteger();
  private final AtomicLong clock = new AtomicLong();
  private final CompletableFuture<Boolean> buildMayEnd = new CompletableFuture<>();
  private final Workshop workshop =
      new Workshop(
          () -> {
            searches.incrementAndGet();
            return installed;
          });
  private final Devices devices = new Devices(new Setting(workshop, notes::add, false, clock::get));

  @AfterEach
  void close() {
    buildMayEnd.complete(true);
    devices.close();
  }

  @Test
  void javaLooksForNoDevice() {
    runThrice("squares", host(DeviceChoice.JAVA, SLOW));

    assertThat(searches).hasValue(0);
  }

  @Test
  void autoLooksForNoDeviceForALightOrUntranslatablePortion() {
    DeviceHost light = host(DeviceChoice.AUTO, Timings.LIGHT_NANOS - 1);
    for (int i = 0; i < 1000; i++) {
      runThrice("squares", light);
    }
    runThrice("sines", host(DeviceChoice.AUTO, SLOW));

    assertThat(searches).hasValue(0);
    assertThat(notes).isEmpty();
  }

  @Test
  void autoIsSilentWithoutADevice() {
    runThrice("squares", host(DeviceChoice.AUTO, SLOW));

    assertThat(searches).hasValue(1);
    assertThat(notes).isEmpty();
  }

  @Test
  void autoPassesOverACpuAndADeviceWithoutDoubles() {
    var cpu = broken(true, Set.of(Need.DOUBLES));
    var gpu = broken(false, Set.of());
    installed.addAll(List.of(cpu, gpu));
    buildMayEnd.complete(true);

    runThrice("halves", host(DeviceChoice.AUTO, SLOW));

    assertThat(cpu.builds).hasValue(0);
    assertThat(gpu.builds).hasValue(0);
    assertThat(notes).isEmpty();
  }

  @Test
  void autoGoesOnDuringABuildAndFallsBackWithOneNote() {
    var gpu = broken(false, Set.of());
    installed.add(gpu);
    DeviceHost host = host(DeviceChoice.AUTO, SLOW);

    programs.run("squares", host);
    programs.run("squares", host);
    assertThat(host.ranInJava()).isEqualTo(2);
    buildMayEnd.complete(true);
    runThrice("squares", host);

    assertThat(gpu.builds).hasValue(1);
    assertThat(notes)
        .singleElement()
        .asString()
        .matches(
            "Programs.java:\\d+: Broken failed: out of memory; this P portion now runs elsewhere");
  }

  @Test
  void openClFailsWithoutADevice() {
    assertOpenClFails("squares", "Programs.java:\\d+: there is no OpenCL device");
  }

  @Test
  void openClFailsOnADeviceThatCannotDoIt() {
    installed.add(broken(true, Set.of()));
    buildMayEnd.complete(true);

    assertOpenClFails("halves", "Programs.java:\\d+: Broken lacks doubles");
    assertOpenClFails("squares", "Programs.java:\\d+: Broken failed: out of memory");
  }

  @Test
  void openClFailsOnALambdaThatWasNotLinked() {
    assertThatThrownBy(() -> Programs.squares(host(DeviceChoice.OPENCL, 0)))
        .hasMessageContaining("is not a lambda or method reference in the job's code");
  }

  private void assertOpenClFails(String program, String message) {
    assertThatThrownBy(() -> programs.run(program, host(DeviceChoice.OPENCL, 0)))
        .isInstanceOf(DeviceException.class)
        .hasMessageFindingMatch(message);
  }

  private BrokenDevice broken(boolean cpu, Set<Need> abilities) {
    BrokenDevice device = new BrokenDevice(cpu, abilities);
    device.buildMayEnd = buildMayEnd;
    return device;
  }

  private DeviceHost host(DeviceChoice choice, long nanosInJava) {
    return new DeviceHost(devices, choice, () -> clock.addAndGet(nanosInJava));
  }

  /** Lets the background work finish after each run. */
  private void runThrice(String program, DeviceHost host) {
    for (int i = 0; i < 3; i++) {
      assertThat(programs.run(program, host)).isEqualTo(programs.run(program, PLAIN));
      workshop.now(() -> true);
    }
  }
}
