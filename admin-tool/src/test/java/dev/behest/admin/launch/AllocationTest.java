package dev.behest.admin.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.protocol.RefusedException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest {
  @ParameterizedTest
  @CsvSource({"512, 512", "512m, 512", "4G, 4096", "4gb, 4096", "1.5 GiB, 1536", "2Ti, 2097152"})
  void readsMemoryAsEachSystemWritesIt(String text, long megabytes) {
    assertThat(Memory.parse(text).megabytes()).isEqualTo(megabytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "8", "-1G", "1,5G", "4K", "lots"})
  void refusesWhatIsNoAmountOrTooLittle(String text) {
    assertThatThrownBy(() -> Memory.parse(text)).isInstanceOf(RefusedException.class);
  }

  @Test
  void coresAndMemoryFollowTheJob() {
    Allocation none = new Allocation(Map.of());
    assertThat(none.cores(64)).isEqualTo(64);
    assertThat(none.memory(64)).isNull();
    Allocation byCore =
        new Allocation(Map.of("SLURM_CPUS_ON_NODE", "8", "SLURM_MEM_PER_CPU", "1000"));
    assertThat(byCore.cores(64)).isEqualTo(8);
    assertThat(byCore.cores(2)).isEqualTo(2);
    assertThat(byCore.memory(8).heapOption()).isEqualTo("-Xmx5850m");
    Allocation shared =
        new Allocation(
            Map.of(
                "SLURM_CPUS_ON_NODE",
                "8",
                "SLURM_CPUS_PER_TASK",
                "4",
                "SLURM_NTASKS_PER_NODE",
                "2",
                "SLURM_MEM_PER_NODE",
                "6000"));
    assertThat(shared.cores(64)).isEqualTo(4);
    assertThat(shared.memory(4).megabytes()).isEqualTo(3000);
  }
}
