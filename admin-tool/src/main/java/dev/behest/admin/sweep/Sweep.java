package dev.behest.admin.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.admin.home.Home;
import dev.behest.admin.program.Program;
import dev.behest.admin.view.Terminal;
import dev.behest.client.code.TextArguments;
import dev.behest.client.files.Landing;
import dev.behest.client.files.Snapshots;
import dev.behest.client.files.Tree;
import dev.behest.client.orders.Script;
import dev.behest.client.orders.ScriptCalls;
import dev.behest.client.values.Naming;
import dev.behest.hook.Procedure;
import dev.behest.protocol.RefusedException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a sweep's calls, only a little ahead of its rows, which come in the order of the grid. */
public final class Sweep implements Script {
  /** {@code file} is null for standard output. */
  public record Target(@Nullable Path file, Rows.Format format, Path returnedFiles) {}

  private record Row(long number, List<String> arguments, ScriptCalls.Call call) {}

  private static final int CALLS_A_SLOT = 32;

  private final String key;
  private final MethodType type;
  private final Grid grid;
  private final Target target;
  private final List<String> results;
  private long failures;

  private Sweep(String key, MethodType type, Grid grid, Target target) {
    this.key = key;
    this.type = type;
    this.grid = grid;
    this.target = target;
    Class<?> result = type.returnType();
    this.results =
        result.isRecord()
            ? Arrays.stream(result.getRecordComponents()).map(RecordComponent::getName).toList()
            : result == void.class ? List.of() : List.of("result");
  }

  /** Refuses values that do not fit, before anything has run. */
  public static Sweep of(
      Program.Loaded program, String key, List<String> parameters, Target target) {
    Procedure procedure = program.procedure(key);
    MethodType type = TextArguments.typeOf(procedure, program.loader());
    Grid grid = new Grid(procedure, type, parameters);
    var _ = grid.size();
    grid.samples()
        .forEach(
            row -> {
              var _ = new TextArguments(procedure, row, program.loader(), Path::of);
            });
    Path file = target.file;
    if (file != null
        && (Files.isDirectory(file)
            || !Files.isDirectory(requireNonNull(file.toAbsolutePath().getParent())))) {
      throw new RefusedException(
          "--output " + file + " must name a file in a directory that exists.");
    }
    return new Sweep(key, type, grid, target);
  }

  @Override
  public int run(ScriptCalls calls) {
    Path file = target.file;
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(
                file == null ? Terminal.output() : Files.newOutputStream(file), UTF_8))) {
      Rows rows = new Rows(out, target.format, columns());
      Deque<Row> pending = new ArrayDeque<>();
      for (long next = 0, size = grid.size(); next < size || !pending.isEmpty(); ) {
        boolean isFull =
            next == size || pending.size() >= CALLS_A_SLOT * Math.max(1, calls.slots());
        if (isFull || (!pending.isEmpty() && pending.element().call.isDone())) {
          rows.write(cells(pending.remove()));
          if (pending.isEmpty() || !pending.element().call.isDone()) {
            rows.flush();
          }
        } else {
          List<String> arguments = grid.row(next++);
          pending.add(new Row(next, arguments, calls.call(key, arguments)));
        }
      }
    } catch (IOException | UncheckedIOException e) {
      Terminal.note("Cannot write the rows: " + e.getMessage());
      return 1;
    }
    if (failures > 0) {
      Terminal.note(
          "%,d of %,d rows failed. Their 'error' column says why."
              .formatted(failures, grid.size()));
    }
    return failures == grid.size() ? 1 : 0;
  }

  private List<String> columns() {
    List<String> columns = new ArrayList<>(grid.parameters());
    for (String name : Stream.concat(results.stream(), Stream.of("error")).toList()) {
      String free = name;
      while (columns.contains(free)) {
        free = "result." + free;
      }
      columns.add(free);
    }
    return columns;
  }

  private List<@Nullable Object> cells(Row row) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int i = 0; i < row.arguments.size(); i++) {
      cells.add(typed(row.arguments.get(i), type.parameterType(i)));
    }
    List<@Nullable Object> values = new ArrayList<>();
    results.forEach(_ -> values.add(null));
    String error = null;
    try {
      Object result = row.call.result();
      for (int i = 0; result != null && i < results.size(); i++) {
        values.set(i, saved(type.returnType().isRecord() ? component(result, i) : result, row));
      }
    } catch (Throwable failure) {
      failures++;
      error = failure.toString();
    }
    cells.addAll(values);
    cells.add(error);
    return cells;
  }

  private static Object typed(String text, Class<?> type) {
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    try {
      return boxed == Boolean.class
          ? Boolean.valueOf(text)
          : Number.class.isAssignableFrom(boxed) ? new BigDecimal(text) : text;
    } catch (NumberFormatException notFinite) {
      return text;
    }
  }

  private static @Nullable Object component(Object record, int index)
      throws ReflectiveOperationException {
    Method accessor = record.getClass().getRecordComponents()[index].getAccessor();
    accessor.setAccessible(true);
    return accessor.invoke(record);
  }

  /** A file in a scratch directory would go with the run. */
  private @Nullable Object saved(@Nullable Object value, Row row) throws IOException {
    Path path = value != null && Naming.covers(value) ? Naming.pathOf(value) : null;
    if (path == null
        || !path.startsWith(Home.current().files().normalize())
        || !Files.exists(path)) {
      return value;
    }
    Path kept = target.returnedFiles.resolve(Long.toString(row.number)).resolve(path.getFileName());
    Landing.write(
        Snapshots.of(path, Tree.Use.READ), kept, (content, to, _) -> content.moveOwnFileTo(to));
    return kept;
  }
}
