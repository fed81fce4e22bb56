package dev.behest.client.devices;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class ArrayBytesTest {
  @Test
  void keepsWhatAnotherThreadWroteMeanwhile() {
    try (Arena arena = Arena.ofConfined()) {
      double[] array = {0, 2, 3, 4, 5};
      MemorySegment sent = ArrayBytes.of(array, arena);
      array[2] = 33;

      ArrayBytes.update(array, sent, ArrayBytes.of(new double[] {-0.0, 20, 3, 4, 50}, arena));

      assertThat(array).isEqualTo(new double[] {-0.0, 20, 33, 4, 50});
    }
  }
}
