package dev.behest.server.store;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path home;

  /** A copy of an open file is what a kill leaves. This is the test for a new version of H2. */
  @Test
  void everyCommitSurvivesAKillWhileSpaceIsBeingReused() throws Exception {
    StoreDirectory live = new StoreDirectory(Files.createDirectory(home.resolve("live")));
    StoreDirectory killed = new StoreDirectory(Files.createDirectory(home.resolve("killed")));
    Random random = new Random(1);
    try (Database database = Database.open(live, StoreKind.H2)) {
      // Otherwise space is reused only after 45 s.
      database.update("SET RETENTION_TIME 0");
      for (long commit = 1; commit <= 120; commit++) {
        database.update("DELETE FROM console WHERE position < ?", commit - random.nextInt(1, 6));
        database.update(
            "INSERT INTO console VALUES (?, FALSE, ?)", commit, new byte[random.nextInt(40_000)]);
        Files.copy(
            live.path().resolve("store.mv.db"),
            killed.path().resolve("store.mv.db"),
            REPLACE_EXISTING);
        try (Database found = Database.openToRead(killed)) {
          assertThat(found.query("SELECT MAX(position) FROM console", row -> row.getLong(1)))
              .containsExactly(commit);
        }
      }
    }
  }
}
