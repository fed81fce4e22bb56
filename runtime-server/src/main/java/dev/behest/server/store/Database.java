package dev.behest.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.h2.Driver;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a store's tables. Never interrupt a thread that uses it: H2 would close.
 *
 * <p>H2 saves its tables and undo logs one after another, so a save that overlaps a change can tear
 * a committed row, which a crash then loses. Hence its background saving is off, every commit
 * saves, and one connection changes things at a time.
 */
final class Database implements AutoCloseable {
  static final int SCHEMA_VERSION = 6;

  private static final int COMPACT_BELOW_PERCENT = 50;
  private static final int COMPACT_BYTES = 4 << 20;

  static {
    // H2's cache of small values took a tenth of the journal's time, and these seldom repeat.
    System.getProperties().putIfAbsent("h2.objectCache", "false");
  }

  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  interface Reading<T> {
    T read() throws SQLException;
  }

  private final String url;
  private final Connection connection;
  private final Lock changing;

  private Database(String url) throws SQLException {
    this(url, new ReentrantLock(true));
  }

  private Database(String url, Lock changing) throws SQLException {
    this.url = url;
    this.changing = changing;
    this.connection = requireNonNull(new Driver().connect(url, new Properties()));
  }

  /** Opens the tables for their owner, making them or bringing them up to date if need be. */
  static Database open(StoreDirectory directory, StoreKind kind) throws IOException, SQLException {
    Database database =
        new Database(
            kind == StoreKind.H2
                ? fileUrl(directory) + ";WRITE_DELAY=0"
                : "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_ON_EXIT=FALSE");
    for (int format = database.format(directory) + 1; format <= SCHEMA_VERSION; format++) {
      String name = format == 1 ? "schema.sql" : "to-format-" + format + ".sql";
      try (InputStream script = requireNonNull(Database.class.getResourceAsStream(name))) {
        database.update(new String(script.readAllBytes(), UTF_8));
      }
    }
    return database;
  }

  /** Returns null if the owner died before it had made the tables. */
  static @Nullable Database openToRead(StoreDirectory directory) throws SQLException {
    Database database = new Database(fileUrl(directory) + ";ACCESS_MODE_DATA=r;IFEXISTS=TRUE");
    if (database.format(directory) > 0) {
      return database;
    }
    database.close();
    return null;
  }

  private static String fileUrl(StoreDirectory directory) {
    String path = directory.database().toAbsolutePath().toString();
    if (path.contains(";")) {
      throw new RefusedException("H2 cannot keep a store at " + path + ", which has a ';' in it.");
    }
    return "jdbc:h2:file:" + path + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";
  }

  /** Zero if there are no tables yet. */
  private int format(StoreDirectory directory) throws SQLException {
    if (!hasTable("SCHEMA_VERSION")) {
      return 0;
    }
    List<Integer> versions = query("SELECT version FROM schema_version", row -> row.getInt(1));
    if (!versions.isEmpty() && versions.getFirst() > SCHEMA_VERSION) {
      close();
      throw new RefusedException(
          "The store in %s has format %d, and this Behest knows formats up to %d. Use a newer release."
              .formatted(directory.path(), versions.getFirst(), SCHEMA_VERSION));
    }
    return versions.isEmpty() ? 0 : versions.getFirst();
  }

  boolean hasTable(String name) throws SQLException {
    return !query("SELECT 1 FROM information_schema.tables WHERE table_name = ?", _ -> true, name)
        .isEmpty();
  }

  /** Another connection to the same tables. */
  Database duplicate() throws SQLException {
    return new Database(url, changing);
  }

  /** Held from a transaction's first change to its commit. */
  Lock changing() {
    return changing;
  }

  /** Moves rows out of the file's emptiest parts, as H2's background thread would. */
  void compact() {
    if (((JdbcConnection) connection).getSession() instanceof SessionLocal session) {
      session.getDatabase().getStore().getMvStore().compact(COMPACT_BELOW_PERCENT, COMPACT_BYTES);
    }
  }

  Connection connection() {
    return connection;
  }

  <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = bind(statement, parameters).executeQuery()) {
      List<T> found = new ArrayList<>();
      while (rows.next()) {
        found.add(reader.read(rows));
      }
      return List.copyOf(found);
    }
  }

  int update(String sql, @Nullable Object... parameters) throws SQLException {
    changing.lock();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bind(statement, parameters).executeUpdate();
    } finally {
      changing.unlock();
    }
  }

  static PreparedStatement bind(PreparedStatement statement, @Nullable Object... parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  /** H2 wraps what the system said, such as that the disk is full, in words of its own. */
  static String reasonOf(Throwable problem) {
    Throwable cause = problem;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause.getMessage() == null ? cause.toString() : cause.getMessage();
  }

  static List<String> strings(ResultSet row, String column) throws SQLException {
    return List.of(row.getObject(column, String[].class));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
