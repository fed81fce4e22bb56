package dev.behest.server.store;

import dev.behest.protocol.JobId;
import dev.behest.server.book.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Deletes what ended jobs have left, on a connection of its own and a little at a time, so that the
 * journal and the commands never wait long for it.
 */
public final class Purger implements AutoCloseable {
  private static final int ROWS_A_TURN = 5_000;

  private final Database database;

  Purger(Database database) {
    this.database = database;
  }

  /** Goes on until it is done or {@code stops}. The store remembers what is left. */
  public synchronized void purge(BooleanSupplier stops) throws SQLException {
    for (long number :
        database.query("SELECT number FROM purged WHERE NOT done", row -> row.getLong(1))) {
      for (String table : List.of("orders", "order_blocks", "unready_ids", "portions", "console")) {
        if (!delete(
            table + " WHERE position >= ? AND position < ?",
            stops,
            Row.firstPosition(number),
            Row.firstPosition(number + 1))) {
          return;
        }
      }
      if (!delete("traces WHERE job = ?", stops, number)) {
        return;
      }
      database.update("UPDATE purged SET done = TRUE WHERE number = ?", number);
      // The last stays, so that its number is not given out again.
      database.update(
          "DELETE FROM purged WHERE done AND number < (SELECT MAX(number) FROM purged)");
    }
    for (String table : List.of("kept", "kept_values")) {
      for (long job : database.query("SELECT DISTINCT job FROM " + table, row -> row.getLong(1))) {
        if (!Store.mayRunAgain(new JobId(job), database)
            && !delete(table + " WHERE job = ?", stops, job)) {
          return;
        }
      }
    }
  }

  private boolean delete(String rows, BooleanSupplier stops, Object... parameters)
      throws SQLException {
    while (database.update(
            "DELETE FROM " + rows + " FETCH FIRST " + ROWS_A_TURN + " ROWS ONLY", parameters)
        > 0) {
      if (stops.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public synchronized void close() throws SQLException {
    database.close();
  }
}
