package dev.behest.server.store;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inserts many rows into one table. Rows go many to a statement. A transaction is short enough that
 * H2 seldom writes its undo log out, and long enough to fill the pages that its commit writes.
 */
final class Inserter {
  private static final int ROWS_A_STATEMENT = 32;
  private static final int STATEMENTS_A_COMMIT = 128;

  private final Database database;
  private final int columns;
  private final PreparedStatement one;
  private final PreparedStatement many;
  private final List<@Nullable Object> values = new ArrayList<>();
  private long statements;

  Inserter(Database database, String table, int columns) throws SQLException {
    this.database = database;
    this.columns = columns;
    String insert = "INSERT INTO " + table + " VALUES ";
    String row = "(" + String.join(", ", Collections.nCopies(columns, "?")) + ")";
    one = database.connection().prepareStatement(insert + row);
    many =
        database
            .connection()
            .prepareStatement(
                insert + String.join(", ", Collections.nCopies(ROWS_A_STATEMENT, row)));
  }

  void add(@Nullable Object... row) throws SQLException {
    values.addAll(Arrays.asList(row));
    if (values.size() == ROWS_A_STATEMENT * columns) {
      Database.bind(many, values.toArray()).executeUpdate();
      values.clear();
      if (++statements % STATEMENTS_A_COMMIT == 0) {
        database.connection().commit();
      }
    }
  }

  void flush() throws SQLException {
    for (int start = 0; start < values.size(); start += columns) {
      Database.bind(one, values.subList(start, start + columns).toArray()).executeUpdate();
    }
    values.clear();
  }
}
