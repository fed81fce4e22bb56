package dev.behest.client.spill;

import static dev.behest.client.spill.SpillFile.BLOCK_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BudgetTest {
  private static final int SIZE = 4 * BLOCK_BYTES;

  @TempDir Path directory;

  private static byte[] bytes(int seed, int size) {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  @Test
  void spillsTheLeastRecentlyUsedToAFileWithNoName() throws IOException {
    Path spill = directory.resolve("spill");
    Budget budget = new Budget(3 * SIZE, spill);
    LargeValue first = budget.hold(bytes(1, SIZE));
    LargeValue second = budget.hold(bytes(2, 2 * SIZE));
    assertThat(first.bytes()).isNotNull();
    assertThat(spill).doesNotExist();

    LargeValue third = budget.hold(bytes(3, SIZE));
    assertThat(budget.file().length()).isEqualTo(2 * SIZE);
    assertThat(spill).isEmptyDirectory();
    assertThat(Files.getPosixFilePermissions(spill))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    System.gc();
    assertThat(second.bytes()).isEqualTo(bytes(2, 2 * SIZE));
    assertThat(first.bytes()).isEqualTo(bytes(1, SIZE));
    assertThat(third.bytes()).isEqualTo(bytes(3, SIZE));
  }

  @Test
  void anArrayThatIsStillInUseKeepsItsIdentityAndIsOneValue() {
    Budget budget = new Budget(0, directory);
    byte[] array = bytes(1, SIZE);
    LargeValue value = budget.hold(array);
    budget.hold(bytes(2, SIZE));
    System.gc();
    assertThat(value.bytes()).isSameAs(array);
    assertThat(budget.hold(array)).isSameAs(value);
  }

  @Test
  @Timeout(30)
  void whatNothingRefersToIsNotSpilledAndLeavesTheDisk() throws Exception {
    Budget budget = new Budget(SIZE, directory);
    List<LargeValue> values = new ArrayList<>();
    IntStream.range(0, 5).forEach(i -> values.add(budget.hold(bytes(i, SIZE))));
    assertThat(budget.file().length()).isEqualTo(4 * SIZE);
    values.clear();
    while (budget.file().length() > 0) {
      System.gc();
      Thread.sleep(10);
    }
    budget.hold(bytes(5, SIZE));
    assertThat(budget.file().length()).isZero();
  }

  @Test
  void aValueFillsTheGapsThatOthersLeft() throws IOException {
    SpillFile file = SpillFile.createIn(directory);
    List<SpillFile.Extent> extents = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      extents.add(file.write(bytes(i, SIZE)));
    }
    extents.get(0).free();
    extents.get(2).free();
    SpillFile.Extent split = file.write(bytes(4, 2 * SIZE + 1));
    assertThat(file.length()).isEqualTo(4 * SIZE + 1);
    assertThat(split.read()).isEqualTo(bytes(4, 2 * SIZE + 1));
    assertThat(extents.get(1).read()).isEqualTo(bytes(1, SIZE));
    assertThat(extents.get(3).read()).isEqualTo(bytes(3, SIZE));
  }

  @Test
  void aDiskThatRefusesIsNamedAndLosesNothing() throws IOException {
    Path blocked = Files.createFile(directory.resolve("blocked"));
    Budget budget = new Budget(SIZE, blocked);
    LargeValue value = budget.hold(bytes(1, SIZE));
    assertThatThrownBy(() -> budget.hold(bytes(2, SIZE)))
        .isInstanceOf(IOError.class)
        .hasMessageContaining("cannot be written to " + blocked);
    Files.delete(blocked);
    System.gc();
    assertThat(value.bytes()).isEqualTo(bytes(1, SIZE));
  }

  @Test
  void aReplaceableValueIsDroppedIfTheDiskRefuses() throws IOException {
    Budget budget = new Budget(SIZE, Files.createFile(directory.resolve("blocked")));
    LargeValue value = budget.hold(bytes(1, SIZE));
    value.markReplaceable();
    LargeValue next = budget.hold(bytes(2, SIZE));
    System.gc();
    assertThat(value.bytes()).isNull();
    assertThat(next.bytes()).isEqualTo(bytes(2, SIZE));
  }

  @Test
  void threadsShareItEvenWhenInterrupted() {
    Budget budget = new Budget(3 * SIZE, directory);
    List<LargeValue> values =
        IntStream.range(0, 200).parallel().mapToObj(i -> budget.hold(bytes(i, SIZE + i))).toList();
    System.gc();
    assertThat(
            IntStream.range(0, 1000)
                .parallel()
                .map(i -> i % values.size())
                .allMatch(
                    i -> {
                      Thread.currentThread().interrupt();
                      byte[] read = values.get(i).bytes();
                      return Thread.interrupted() && Arrays.equals(read, bytes(i, SIZE + i));
                    }))
        .isTrue();
  }
}
