package dev.behest.client.devices;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimingsTest {
  private static final long MILLI = 1_000_000;

  private final Timings timings = new Timings();

  @Test
  void keepsTheFasterSideAtEachSize() {
    assertThat(callsOnDevice(1_000, 2 * MILLI, 4 * MILLI)).isBetween(1, 20);
    assertThat(callsOnDevice(1_000_000, 2_000 * MILLI, 1_000 * MILLI)).isBetween(980, 999);
  }

  @Test
  void changesItsMindWhenTheSlowerSideImproves() {
    callsOnDevice(1_000, 10 * MILLI, 20 * MILLI);

    assertThat(callsOnDevice(1_000, 10 * MILLI, MILLI)).isGreaterThan(850);
  }

  @Test
  void neverTriesTheDeviceAtALightSize() {
    assertThat(callsOnDevice(10, Timings.LIGHT_NANOS / 2, 1)).isZero();
  }

  @Test
  void queuesForTheDeviceOnlyWhileThatIsFaster() {
    timings.ranInJava(1_000, 10 * MILLI);
    timings.ranOnDevice(1_000, 3 * MILLI);

    assertThat(timings.choosesDevice(1_000, 2)).isTrue();
    assertThat(timings.choosesDevice(1_000, 3)).isFalse();
  }

  @Test
  void takesOnlyAnUnbrokenRunOfLongCallsForHeavy() {
    long half = Timings.HEAVY_NANOS / 2;

    assertThat(timings.provesHeavy(1_000, half)).isFalse();
    assertThat(timings.provesHeavy(1_000, 1)).isFalse();
    assertThat(timings.provesHeavy(1_000, half)).isFalse();
    assertThat(timings.provesHeavy(2, 1)).isFalse();
    assertThat(timings.provesHeavy(1_000, half)).isTrue();
  }

  /** Out of a thousand. */
  private int callsOnDevice(int n, long javaNanos, long deviceNanos) {
    int onDevice = 0;
    for (int call = 0; call < 1_000; call++) {
      if (timings.choosesDevice(n, 0)) {
        timings.ranOnDevice(n, deviceNanos);
        onDevice++;
      } else {
        timings.ranInJava(n, javaNanos);
      }
    }
    return onDevice;
  }
}
