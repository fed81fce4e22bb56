package dev.behest.samples.nbody;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.behest.samples.nbody.NBody.Vectors;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class NBodyTest {
  @Test
  void theCloudMovesAndKeepsItsEnergyAndMomentum() {
    Vectors places = NBody.cloud(50);
    Vectors speeds = new Vectors(50);
    double before = NBody.energy(places, speeds);
    NBody.advance(places, speeds, 200);

    assertThat(NBody.energy(places, new Vectors(50))).isLessThan(before - 0.01);
    assertThat(NBody.energy(places, speeds)).isCloseTo(before, within(1e-5));
    assertThat(Arrays.stream(speeds.x()).sum()).isCloseTo(0, within(1e-12));
  }
}
