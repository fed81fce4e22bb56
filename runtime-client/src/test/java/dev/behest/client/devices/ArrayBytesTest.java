package dev.behest.client.devices;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.junit.jupiter.api.Test;

class ArrayBytesTest {
  @Test
  void keepsWhatAnotherThreadWroteMeanwhile() {
    try (Arena arena = Arena.ofConfined()) {
      double[] array = {7, 0, 2, 3, 4, 5};
      MemorySegment sent = arena.allocate(ValueLayout.JAVA_DOUBLE, 5);
      ArrayBytes.write(array, Double.BYTES, sent);
      array[3] = 33;

      ArrayBytes.update(
          array,
          Double.BYTES,
          sent,
          arena.allocateFrom(ValueLayout.JAVA_DOUBLE, -0.0, 20, 3, 4, 50));

      assertThat(array).isEqualTo(new double[] {7, -0.0, 20, 33, 4, 50});
    }
  }
}
