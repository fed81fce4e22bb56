package dev.behest.protocol.data;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
  private static final DataId ID = DataId.of(new byte[] {1, 2, 3});

  @TempDir Path path;

  @Test
  void chunksMayRepeatAndShowOnlyOnceSealed() throws IOException {
    DataDirectory directory = new DataDirectory(path);
    directory.write(ID, 0, new byte[] {1, 2});
    directory.write(ID, 0, new byte[] {1, 2});
    directory.write(ID, 2, new byte[] {3});
    assertThat(directory.has(ID)).isFalse();
    directory.seal(ID, true);
    directory.seal(ID, true);
    assertThat(directory.read(ID, Ranges.of(1, CHUNK_BYTES))).containsExactly(2, 3);
  }

  @Test
  void otherBytesNeverGetTheName() throws IOException {
    DataDirectory directory = new DataDirectory(path);
    directory.write(ID, 0, new byte[] {1, 2, 4});
    assertThatThrownBy(() -> directory.seal(ID, false)).hasMessageContaining("not the ones");
    assertThat(path).isEmptyDirectory();
  }

  @Test
  void anIdCannotBeAPath() {
    assertThatThrownBy(() -> new DataId("../".repeat(21) + "x"))
        .hasMessageContaining("Not a data id");
  }
}
