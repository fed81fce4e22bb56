package dev.behest.client.devices;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TimingsTest {
  private static final long MILLI = 1_000_000;
  private static final long LIGHT = Timings.LIGHT_NANOS;
  private static final int N = 2_000;

  private final Timings timings = new Timings();
  private final Station gpu = new Station(new BrokenDevice(false, Set.of()));
  private final Station other = new Station(new BrokenDevice(false, Set.of()));

  @Test
  void keepsTheFasterSideAtEachSize() {
    assertThat(callsOnDevice(N, 2 * MILLI, 4 * MILLI)).isBetween(1, 20);
    assertThat(callsOnDevice(1_000_000, 2_000 * MILLI, 1_000 * MILLI)).isBetween(980, 999);
  }

  @Test
  void changesItsMindWhenTheSlowerSideImproves() {
    callsOnDevice(N, 10 * MILLI, 20 * MILLI);

    assertThat(callsOnDevice(N, 10 * MILLI, MILLI)).isGreaterThan(850);
  }

  @Test
  void neverTriesTheDeviceAtALightSizeOrWithFewIterations() {
    assertThat(callsOnDevice(N, LIGHT / 2, 1)).isZero();
    assertThat(callsOnDevice(16, 1_000 * MILLI, 1)).isZero();
  }

  @Test
  void queuesForEachDeviceOnlyWhileThatIsFastest() {
    timings.ranInJava(N, N, 10 * MILLI);
    for (int i = 0; i < 3; i++) {
      timings.ranOn(gpu, N, 3.0 * MILLI / N, 3 * MILLI);
      timings.ranOn(other, N, 4.0 * MILLI / N, 4 * MILLI);
    }
    List<Station> chosen = new ArrayList<>();
    for (int call = 0; call < 6; call++) {
      chosen.add(timings.choose(N, List.of(other, gpu), LIGHT));
      Optional.ofNullable(chosen.getLast()).ifPresent(Station::lend);
    }

    assertThat(chosen).containsExactly(gpu, other, gpu, other, gpu, null);
  }

  @Test
  void shunsADeviceOnlyAtTheSizeThatItFailedAt() {
    timings.failedOn(gpu, 1_000_000);

    assertThat(callsOnDevice(1_000_000, 1_000 * MILLI, MILLI)).isZero();
    assertThat(callsOnDevice(N, 10 * MILLI, MILLI)).isGreaterThan(900);
  }

  @Test
  void takesOnlyAnUnbrokenRunOfLongCallsForHeavy() {
    long half = Timings.HEAVY_NANOS / 2;

    assertThat(timings.provesHeavy(N, half, LIGHT)).isFalse();
    assertThat(timings.provesHeavy(N, 1, LIGHT)).isFalse();
    assertThat(timings.provesHeavy(N, half, LIGHT)).isFalse();
    assertThat(timings.provesHeavy(2, 1, LIGHT)).isFalse();
    assertThat(timings.provesHeavy(N, half, LIGHT)).isTrue();
  }

  /** Out of a thousand. */
  private int callsOnDevice(int n, long javaNanos, long deviceNanos) {
    int onDevice = 0;
    for (int call = 0; call < 1_000; call++) {
      if (timings.choose(n, List.of(gpu), LIGHT) != null) {
        timings.ranOn(gpu, n, (double) deviceNanos / n, deviceNanos);
        onDevice++;
      } else {
        timings.ranInJava(n, n, javaNanos);
      }
    }
    return onDevice;
  }
}
