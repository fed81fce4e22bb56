package dev.behest.server.store;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The {@code names} table, for its one writer. */
final class Names {
  private final Database database;
  private final Map<String, Integer> numbers = new HashMap<>();

  Names(Database database) throws SQLException {
    this.database = database;
    byNumber(database).forEach((number, name) -> numbers.put(name, number));
  }

  static Map<Integer, String> byNumber(Database database) throws SQLException {
    return database
        .query("SELECT number, name FROM names", row -> Map.entry(row.getInt(1), row.getString(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  int numberOf(String name) throws SQLException {
    Integer number = numbers.get(name);
    if (number == null) {
      number = numbers.size();
      database.update("INSERT INTO names VALUES (?, ?)", number, name);
      numbers.put(name, number);
    }
    return number;
  }
}
