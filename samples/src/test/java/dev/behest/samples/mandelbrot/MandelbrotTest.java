package dev.behest.samples.mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class MandelbrotTest {
  @Test
  void theBlackPixelsHaveTheSetsKnownArea() {
    int side = 400;
    long inside = Mandelbrot.countBlack(Mandelbrot.band(0, side, side, 2000));
    assertThat(Math.pow(Mandelbrot.SPAN / side, 2) * inside).isCloseTo(1.5066, within(0.01));
  }
}
