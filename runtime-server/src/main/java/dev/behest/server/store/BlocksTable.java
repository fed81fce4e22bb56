package dev.behest.server.store;

import dev.behest.protocol.JobId;
import dev.behest.server.book.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads {@code order_blocks}, which a store that is read in an older format does not have. */
final class BlocksTable {
  /** Orders, among them all that the table has before {@code end} and was asked for. */
  record Page(List<OrderBlock.Entry> entries, long end) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Stored(long position, byte[] orders, JobId job) {}

  private static final int BLOCKS_A_PAGE = 16;
  private static final String BLOCKS =
      """
      SELECT position, orders, jobs.id
      FROM order_blocks JOIN jobs ON jobs.number = RSHIFT(position, %d)
      WHERE position >= ? AND position < ?"""
          .formatted(Row.COUNTER_BITS);

  private BlocksTable() {}

  /** Reads on from position {@code start}, but not as far as {@code end} if that is a long way. */
  static Page page(long start, long end, Database database) throws SQLException {
    if (!database.hasTable("ORDER_BLOCKS")) {
      return new Page(List.of(), end);
    }
    long from = start & ~OrderBlock.PLACE;
    List<Long> last =
        database.query(
            """
            SELECT position FROM order_blocks WHERE position >= ? AND position < ?
            ORDER BY position OFFSET ? ROWS FETCH FIRST ROW ONLY""",
            row -> row.getLong(1),
            from,
            end,
            BLOCKS_A_PAGE - 1);
    long until = last.isEmpty() ? end : (last.getFirst() | OrderBlock.PLACE) + 1;
    List<Stored> blocks =
        database.query(
            BLOCKS,
            row -> new Stored(row.getLong(1), row.getBytes(2), JobId.parse(row.getString(3))),
            from,
            until);
    // After the blocks, so that it has all the names that they use.
    Map<Integer, String> names = Names.byNumber(database);
    return new Page(
        blocks.stream()
            .flatMap(it -> OrderBlock.read(it.position(), it.orders(), it.job(), names).stream())
            .filter(entry -> entry.order().position() >= start)
            .toList(),
        until);
  }

  /** Looks through all jobs. It stops early once it has more than {@code enough} different ids. */
  static List<OrderBlock.Entry> find(
      Predicate<OrderBlock.Entry> wanted, int enough, Database database) throws SQLException {
    List<OrderBlock.Entry> found = new ArrayList<>();
    long start = 0;
    while (start < Long.MAX_VALUE
        && found.stream().map(entry -> entry.order().id()).distinct().count() <= enough) {
      Page page = page(start, Long.MAX_VALUE, database);
      page.entries().stream().filter(wanted).forEach(found::add);
      start = page.end();
    }
    return found;
  }
}
