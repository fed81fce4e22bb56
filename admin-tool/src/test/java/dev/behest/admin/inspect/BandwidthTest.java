package dev.behest.admin.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BandwidthTest {
  @ParameterizedTest
  @CsvSource({
    "100,100e6",
    "2.5,2.5e6",
    "100MB/s,100e6",
    "100 MB,100e6",
    "100M,100e6",
    "1MiB/s,1048576",
    "1Gbit,125e6",
    "10gbps,1250e6",
    "8Mb/s,1e6",
    "5MBps,5e6"
  })
  void unitsMeanWhatTheySay(String text, double bytesASecond) {
    assertThat(new Bandwidth().convert(text)).isEqualTo(bytesASecond);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "fast", "NaN", "1,5", "100mb", "100mb/s", "1e400"})
  void theRestIsRefused(String text) {
    assertThatThrownBy(() -> new Bandwidth().convert(text)).hasMessageContaining("'" + text + "'");
  }
}
