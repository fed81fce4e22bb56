package dev.behest.server.store;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.UnreadyId;
import dev.behest.protocol.trace.Segment;
import dev.behest.server.book.Row;
import java.io.Closeable;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers questions about jobs from a store's tables. */
public final class StoredRecords implements Records, Closeable {
  /** A store is damaged, or cannot be read. */
  public static final class Unreadable extends RefusedException {
    private static final long serialVersionUID = 1;

    Unreadable(StoreDirectory directory, Exception cause) {
      super("Cannot open the store in " + directory.path() + ": " + Database.reasonOf(cause));
    }
  }

  private static final String JOBS =
      """
      SELECT jobs.*,
        (SELECT SUM(made) FROM counts WHERE job = jobs.id) AS made,
        (SELECT SUM(ran) FROM counts WHERE job = jobs.id) AS ran
      FROM jobs
      """;

  private static final String ORDERS =
      """
      SELECT orders.*,
        (SELECT jobs.id FROM jobs WHERE jobs.number = RSHIFT(position, %d)) AS job,
        (SELECT name FROM names WHERE number = procedure) AS procedure_name,
        (SELECT name FROM names WHERE number = site) AS site_name,
        (SELECT name FROM names WHERE number = orders.state) AS state_name,
        (SELECT name FROM names WHERE number = client) AS client_name
      FROM orders
      """
          .formatted(Row.COUNTER_BITS);

  /** Selects a page of one job's rows. */
  private static final String PAGE =
      " WHERE position > ? AND position < ? ORDER BY position FETCH FIRST ? ROWS ONLY";

  private static final int ORDERS_A_PAGE = 5_000;
  private static final int CHUNKS_A_PAGE = 256;
  private static final int MOST_FAILURES = 100;

  /** Its number in the table of names. */
  private static final int FAILED = 4;

  private final Database database;

  /** Without an owner nothing is running, whatever the tables last said. */
  private final boolean hasOwner;

  StoredRecords(Database database, boolean hasOwner) {
    this.database = database;
    this.hasOwner = hasOwner;
  }

  /** Opens a store that the caller {@link StoreDirectory#tryShare shares}. Null if it is empty. */
  public static @Nullable StoredRecords read(StoreDirectory directory) {
    try {
      Database database = directory.hasDatabase() ? Database.openToRead(directory) : null;
      return database == null ? null : new StoredRecords(database, false);
    } catch (SQLException e) {
      throw new Unreadable(directory, e);
    }
  }

  @Override
  public List<Job> jobs() {
    return query(JOBS + "ORDER BY number", this::readJob);
  }

  @Override
  public @Nullable Status status(JobId job) {
    List<Job> found = query(JOBS + "WHERE id = ?", this::readJob, job.toString());
    if (found.isEmpty()) {
      return null;
    }
    List<Count> counts =
        query(
            "SELECT client, procedure, made, ran FROM counts WHERE job = ? ORDER BY procedure, client",
            row -> new Count(row.getString(1), row.getString(2), row.getLong(3), row.getLong(4)),
            job.toString());
    return new Status(found.getFirst(), counts);
  }

  @Override
  public List<Order> orders(JobId job, long afterPosition) {
    return read(
        () -> {
          Span span = spanOf(job, afterPosition);
          List<Order> found = new ArrayList<>();
          for (long after = span.after(); found.isEmpty() && after + 1 < span.end(); ) {
            BlocksTable.Page blocks = BlocksTable.page(after + 1, span.end(), database);
            found.addAll(
                database.query(ORDERS + PAGE, this::readOrder, after, blocks.end(), ORDERS_A_PAGE));
            blocks.entries().forEach(entry -> found.add(entry.order()));
            after = blocks.end() - 1;
          }
          found.sort(Comparator.comparingLong(Order::position));
          return List.copyOf(found.subList(0, Math.min(found.size(), ORDERS_A_PAGE)));
        });
  }

  @Override
  public List<Console> console(JobId job, long afterPosition) {
    Span span = read(() -> spanOf(job, afterPosition));
    return query(
        "SELECT position, error, bytes FROM console" + PAGE,
        row -> new Console(row.getLong(1), new Printed(job, row.getBoolean(2), row.getBytes(3))),
        span.after(),
        span.end(),
        CHUNKS_A_PAGE);
  }

  /** Only finished orders are packed, so these all have rows. */
  @Override
  public List<Order> failures(JobId job) {
    Span span = read(() -> spanOf(job, 0));
    return query(
        ORDERS + PAGE.replace("WHERE", "WHERE failure IS NOT NULL AND state = ? AND"),
        this::readOrder,
        FAILED,
        span.after(),
        span.end(),
        MOST_FAILURES);
  }

  @Override
  public Segment.Page trace(JobId job, long after) {
    return read(() -> TracesTable.read(job, after, database));
  }

  @Override
  public List<AccessPattern> patterns(JobId job) {
    return read(() -> PatternsTable.read(job, database));
  }

  @Override
  public List<OrderDetail> findOrders(String idPrefix) {
    int rest = 32 - idPrefix.length();
    if (rest < 0 || !idPrefix.chars().allMatch(HexFormat::isHexDigit)) {
      return List.of();
    }
    byte[] least = HexFormat.of().parseHex(idPrefix + "0".repeat(rest));
    byte[] most = HexFormat.of().parseHex(idPrefix + "f".repeat(rest));
    Predicate<OrderBlock.Entry> matches =
        entry -> {
          byte[] id = entry.order().id().toBytes();
          return Arrays.compareUnsigned(least, id) <= 0 && Arrays.compareUnsigned(id, most) <= 0;
        };
    List<OrderDetail> found = new ArrayList<>(findRows(least, most));
    for (OrderBlock.Entry entry : read(() -> BlocksTable.find(matches, 1, database))) {
      found.add(read(() -> detailOf(entry)));
    }
    found.sort(Comparator.comparingLong(detail -> -detail.order().position()));
    Set<OrderId> seen = new HashSet<>();
    return found.stream().filter(detail -> seen.add(detail.order().id())).limit(2).toList();
  }

  private OrderDetail detailOf(OrderBlock.Entry entry) throws SQLException {
    return new OrderDetail(
        entry.order(),
        entry.inputs().stream().map(StoredRecords::describe).toList(),
        entry.outputs().stream()
            .map(
                it -> it instanceof Payload.Stored stored ? "data id " + stored.id() : describe(it))
            .toList(),
        PortionsTable.read(entry.order().position(), database));
  }

  private List<OrderDetail> findRows(byte[] least, byte[] most) {
    return query(
        ORDERS
            + """
        WHERE position IN (
          SELECT MAX(position) FROM orders
          WHERE id BETWEEN ? AND ? AND RSHIFT(position, %d) IN (SELECT number FROM jobs)
          GROUP BY id FETCH FIRST 2 ROWS ONLY)"""
                .formatted(Row.COUNTER_BITS),
        this::readDetail,
        least,
        most);
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      database.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private Job readJob(ResultSet row) throws SQLException {
    JobState state = JobState.valueOf(row.getString("state"));
    Ending ending = null;
    if (state.hasEnded()) {
      ending =
          new Ending(
              state, row.getInt("exit_code"), row.getString("result"), row.getString("failure"));
    } else if (!hasOwner && row.getBoolean("attached")) {
      ending = Ending.runLost();
    } else if (!hasOwner) {
      state = JobState.QUEUED;
    }
    return new Job(
        JobId.parse(row.getString("id")),
        row.getString("name"),
        Database.strings(row, "arguments"),
        ending == null ? state : ending.state(),
        row.getLong("submitted"),
        row.getLong("ended"),
        ending,
        row.getLong("made"),
        row.getLong("ran"),
        row.getLong("output_after"));
  }

  private Order readOrder(ResultSet row) throws SQLException {
    OrderState state = OrderState.valueOf(row.getString("state_name"));
    byte[] parent = row.getBytes("parent");
    return new Order(
        row.getLong("position"),
        OrderId.fromBytes(row.getBytes("id")),
        JobId.parse(row.getString("job")),
        parent == null ? null : OrderId.fromBytes(parent),
        row.getString("procedure_name"),
        row.getString("site_name"),
        hasOwner || state.hasEnded() ? state : OrderState.CANCELLED,
        row.getString("client_name"),
        row.getInt("attempts"),
        row.getLong("recorded"),
        row.getLong("started"),
        row.getLong("ended"),
        row.getString("failure"));
  }

  private OrderDetail readDetail(ResultSet row) throws SQLException {
    Order order = readOrder(row);
    List<String> inputs =
        InputsColumn.read(row.getBytes("inputs")).stream().map(StoredRecords::describe).toList();
    List<String> outputs =
        query(
            "SELECT * FROM unready_ids WHERE position >= ? AND position < ? ORDER BY position",
            StoredRecords::describeBinding,
            order.position(),
            order.position() + row.getInt("outputs"));
    return new OrderDetail(order, inputs, outputs, PortionsTable.read(order.position(), database));
  }

  private static String describeBinding(ResultSet row) throws SQLException {
    byte[] bytes = row.getBytes("bytes");
    byte[] order = row.getBytes("same_as_order");
    if (bytes != null) {
      return describe(new Payload.Inline(bytes));
    } else if (order != null) {
      return describe(new UnreadyId(OrderId.fromBytes(order), row.getInt("same_as_output")));
    }
    return row.getBoolean("failed") ? "failure" : "data id " + row.getString("data_id");
  }

  private static String describe(Input input) {
    return switch (input) {
      case Payload.Inline inline -> "value of " + inline.bytes().length + " bytes";
      case Payload.Stored stored -> "data id " + stored.id() + " of " + stored.size() + " bytes";
      case Payload.Filed filed ->
          filed.contents().size() == 1
              ? "file with " + describe(filed.contents().getFirst())
              : "%d files of %d bytes"
                  .formatted(
                      filed.contents().size(),
                      filed.contents().stream().mapToLong(Payload.Stored::size).sum());
      case UnreadyId id -> "unready id " + id;
    };
  }

  /** The positions between two others. */
  private record Span(long after, long end) {}

  private Span spanOf(JobId job, long after) throws SQLException {
    List<Long> numbers =
        database.query(
            "SELECT number FROM jobs WHERE id = ?", row -> row.getLong(1), job.toString());
    if (numbers.isEmpty()) {
      return new Span(0, 0);
    }
    long before = Row.firstPosition(numbers.getFirst()) - 1;
    return new Span(Math.max(after, before), Row.firstPosition(numbers.getFirst() + 1));
  }

  private <T> List<T> query(
      String sql, Database.RowReader<T> reader, @Nullable Object... parameters) {
    return read(() -> database.query(sql, reader, parameters));
  }

  private synchronized <T> T read(Database.Reading<T> reading) {
    try {
      if (database.connection().isClosed()) {
        throw new RefusedException.Unreachable("The server is stopping.");
      }
      return reading.read();
    } catch (SQLException e) {
      throw new RefusedException("Cannot read the store: " + e.getMessage());
    }
  }
}
