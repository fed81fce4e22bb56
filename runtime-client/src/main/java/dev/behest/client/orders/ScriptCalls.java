package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.code.TextArguments;
import dev.behest.hook.CallSite;
import dev.behest.hook.Procedure;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Script} makes its orders with. Each fails alone. */
public final class ScriptCalls {
  /** One order. */
  public interface Call {
    boolean isDone();

    /** Waits, puts the files that it has written in their places, and throws what it threw. */
    @Nullable Object result();
  }

  private final LocalOrder main;

  ScriptCalls(LocalOrder main) {
    this.main = main;
  }

  /** About how many slots serve the job. */
  public int slots() {
    return main.job().runAhead().slots();
  }

  /** Takes the key of a static procedure, and its arguments as {@code submit} does. */
  public Call call(String key, List<String> arguments) {
    Job.Code code = main.job().code();
    Procedure procedure = code.procedure(key).procedure;
    MethodScope scope = new MethodScope(requireNonNull(Strand.current()), main, false, null);
    CallSite site =
        new CallSite(new StackTraceElement(Script.class.getName(), "run", null, -1), "", false);
    Output order;
    try {
      order =
          (Output)
              scope.order(
                  procedure,
                  new TextArguments(procedure, arguments, code.loader(), Path::of).values(),
                  site);
    } catch (RuntimeException | LinkageError e) {
      order = new Standalone(main.attempt, Object.class);
      order.bind(Failure.of(e));
    }
    return new Made(scope, order);
  }

  private record Made(MethodScope scope, Output order) implements Call {
    @Override
    public boolean isDone() {
      return order.isBound();
    }

    @Override
    public @Nullable Object result() {
      scope.settle();
      return order.await();
    }
  }
}
