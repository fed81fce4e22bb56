package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.code.TextArguments;
import dev.behest.hook.CallSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link Script} makes its orders with. Each fails alone. */
public final class ScriptCalls {
  /** One order. */
  public interface Call {
    boolean isDone();

    /** Waits, puts the files that it has written in their places, and throws what it threw. */
    @Nullable Object result() throws Throwable;
  }

  private final LocalOrder main;
  private final Set<Made> unsettled = new LinkedHashSet<>();

  ScriptCalls(LocalOrder main) {
    this.main = main;
  }

  /** About how many slots serve the job. */
  public int slots() {
    return main.job().runAhead().slots();
  }

  /** Takes the key of a static procedure, and its arguments as {@code submit} does. */
  public Call call(String key, List<String> arguments) {
    Made made = make(key, arguments);
    if (made.failure != null && !unsettled.isEmpty()) {
      // It may have waited for a file of an earlier call, and got that call's failure.
      List.copyOf(unsettled).forEach(Made::settle);
      made = make(key, arguments);
    }
    unsettled.add(made);
    return made;
  }

  private Made make(String key, List<String> arguments) {
    Job.Code code = main.job().code();
    LinkedProcedure linked = code.procedure(key);
    Made made = new Made();
    CallSite site =
        new CallSite(new StackTraceElement(Script.class.getName(), "run", null, -1), "", false);
    try {
      @Nullable Object[] values =
          new TextArguments(linked.procedure, arguments, code.loader(), Path::of).values();
      // No caller is there to make the directories that outputs are to go into.
      for (int index : linked.fileOuts) {
        Files.createDirectories(
            requireNonNull(Path.of(arguments.get(index)).toAbsolutePath().getParent()));
      }
      made.order = (Output) made.scope.order(linked.procedure, values, site);
    } catch (Throwable e) {
      made.failure = e;
    }
    return made;
  }

  private final class Made implements Call {
    private final MethodScope scope =
        new MethodScope(requireNonNull(Strand.current()), main, false, null);
    private @Nullable Output order;
    private @Nullable Throwable failure;

    @Override
    public boolean isDone() {
      return order == null || order.isBound();
    }

    @Override
    public @Nullable Object result() throws Throwable {
      settle();
      if (failure != null) {
        throw failure;
      }
      return requireNonNull(order).await();
    }

    private void settle() {
      try {
        scope.settle();
      } catch (Throwable e) {
        failure = e;
      }
      unsettled.remove(this);
    }
  }
}
