package dev.behest.client.devices;

import static dev.behest.client.devices.DeviceHost.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.behest.client.devices.Portion.Setting;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.PortionTime;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stays on a real device, and for how long. The device is listed twice, as if it were two. */
class StayTest {
  private final JobCode series = new JobCode(Series.class);
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final AtomicLong clock = new AtomicLong();
  private volatile Predicate<String> fails = _ -> false;
  private Workshop workshop;
  private Devices devices;
  private DeviceHost host;

  @BeforeEach
  void open(@TempDir Path temp) {
    List<Device> twice =
        Stream.of("first", "second")
            .<Device>flatMap(
                name ->
                    OpenCl.devices(temp, notes::add).stream()
                        .limit(1)
                        .map(real -> new Wrapped(name, real, step -> fails.test(step))))
            .toList();
    workshop = new Workshop(() -> twice);
    devices = new Devices(new Setting(workshop, notes::add, true, clock::get));
    assumeFalse(twice.isEmpty(), "There is no OpenCL device");
    host = new DeviceHost(devices, DeviceChoice.OPENCL);
  }

  @AfterEach
  void close() {
    devices.close();
    assertThat(notes).isEmpty();
  }

  @Test
  void arraysComeBackOnlyAtTheRelease() {
    assertThat(series.run("peeks", host)).isEqualTo(List.of(4000L, 0, 2));
  }

  @Test
  void aConstantIsSentOnce() {
    assertThat(series.run("changesAConstant", host)).isEqualTo(12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"longerThanAStay", "growing"})
  void givesJavasResult(String program) {
    assertThat(series.run(program, host)).isEqualTo(series.run(program, PLAIN));
    assertThat(host.ranInJava()).isZero();
  }

  @Test
  void aFaultLeavesWhatJavaWouldHaveLeft() {
    assertThat(series.run("faultInTheMiddle", host))
        .isEqualTo(series.run("faultInTheMiddle", PLAIN))
        .isNotEqualTo("no exception");
    assertThat(host.ranInJava()).isEqualTo(42);
  }

  @ParameterizedTest
  @ValueSource(strings = {"launch", "await", "unload"})
  void aFailureInTheMiddleOfASeriesFallsBackWithOneNote(String step) {
    DeviceHost slow =
        new DeviceHost(devices, DeviceChoice.AUTO, () -> clock.addAndGet(Timings.HEAVY_NANOS));
    Object expected = series.run("steps", PLAIN);
    assertThat(series.run("steps", slow)).isEqualTo(expected);
    workshop.now(() -> true);
    AtomicLong calls = new AtomicLong();
    fails = name -> name.equals(step) && (step.equals("unload") || calls.incrementAndGet() > 2);

    for (int run = 0; run < 3; run++) {
      assertThat(series.run("steps", slow)).isEqualTo(expected);
    }
    assertThat(notes).singleElement().asString().contains("failed: lost");
    notes.clear();
  }

  @Test
  void aDeviceTakesOverALongCall() {
    DeviceHost slow =
        new DeviceHost(devices, DeviceChoice.AUTO, () -> clock.addAndGet(10 * Timings.HEAVY_NANOS));
    slow.betweenHalves(() -> workshop.now(() -> true));

    assertThat(series.run("longCalls", slow)).isEqualTo(series.run("longCalls", PLAIN));
    assertThat(slow.ranInJava()).isEqualTo(4);
    assertThat(slow.times())
        .filteredOn(time -> time.device() != null)
        .map(PortionTime::runs)
        .containsExactly(1L, 1L, 1L, 1L);
  }

  @Test
  void aSecondOrderTakesTheOtherDevice() {
    host.hold("a bay");
    series.run("peeks", host);
    CompletableFuture.runAsync(() -> series.run("peeks", host)).join();
    host.release("a bay");

    assertThat(host.times()).map(PortionTime::device).containsOnly("first", "second");
  }

  private record Wrapped(String name, Device real, Predicate<String> fails) implements Device {
    @Override
    public boolean isCpu() {
      return real.isCpu();
    }

    @Override
    public Set<Kernel.Need> abilities() {
      return real.abilities();
    }

    @Override
    public Program build(Kernel kernel) {
      return real.build(kernel);
    }

    @Override
    public Bay openBay() {
      Bay bay = real.openBay();
      return (Bay)
          Proxy.newProxyInstance(
              Bay.class.getClassLoader(),
              new Class<?>[] {Bay.class},
              (_, method, arguments) -> {
                if (fails.test(method.getName())) {
                  throw new DeviceException("lost");
                }
                return method.invoke(bay, arguments);
              });
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
