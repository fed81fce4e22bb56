package dev.behest.client.orders;

import dev.behest.Data;
import dev.behest.codegen.weave.Bridges;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes Behest's own frames out of stack traces. */
final class StackTraces {
  /** As many as the JVM itself keeps. */
  static final int MAX_FRAMES = 1024;

  private static final Pattern GENERATED = Pattern.compile("Orders_?\\.\\w*(Invoker|Bridge)_*$");

  /** Below one of these lie the frames of whatever the thread happened to be doing. */
  private static final Set<String> ENTRIES =
      Set.of(Execution.class.getName(), Portion.class.getName(), Strand.class.getName());

  private StackTraces() {}

  /** Trims the exception, its causes and all that they suppressed. */
  static Throwable trim(Throwable exception) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Throwable> todo = new ArrayDeque<>(List.of(exception));
    while (!todo.isEmpty()) {
      Throwable next = todo.removeFirst();
      if (seen.add(next)) {
        next.setStackTrace(
            ofProgram(Arrays.stream(next.getStackTrace())).toArray(StackTraceElement[]::new));
        todo.addAll(List.of(next.getSuppressed()));
        if (next.getCause() != null) {
          todo.add(next.getCause());
        }
      }
    }
    return exception;
  }

  /**
   * The current frames. If the top one is in the method that made {@code call}, that replaces it.
   */
  static List<StackTraceElement> waiter(@Nullable StackTraceElement call) {
    List<StackTraceElement> frames =
        StackWalker.getInstance()
            .walk(stack -> ofProgram(stack.map(StackWalker.StackFrame::toStackTraceElement)));
    boolean replaced =
        call != null
            && !frames.isEmpty()
            && frames.getFirst().getClassName().equals(call.getClassName())
            && frames.getFirst().getMethodName().equals(call.getMethodName());
    return replaced ? frames.subList(1, frames.size()) : frames;
  }

  /** If the exception ends in the current frames, puts those of {@code call} in their place. */
  static void moveTo(Throwable exception, Throwable call) {
    List<StackTraceElement> frames = new ArrayList<>(List.of(exception.getStackTrace()));
    List<StackTraceElement> here = waiter(null);
    int own = frames.size() - here.size();
    if (own >= 0 && frames.subList(own, frames.size()).equals(here)) {
      frames.subList(own, frames.size()).clear();
      frames.addAll(ofProgram(Arrays.stream(call.getStackTrace())));
      exception.setStackTrace(frames.toArray(StackTraceElement[]::new));
    }
  }

  static @Nullable StackTraceElement innermostWait(StackTraceElement[] stack) {
    Stream<StackTraceElement> fromWait =
        Arrays.stream(stack)
            .dropWhile(frame -> !frame.getClassName().equals(Waiting.class.getName()));
    return ofProgram(fromWait).stream()
        .filter(
            frame ->
                !frame.getClassName().startsWith("java.")
                    && !frame.getClassName().equals(Data.class.getName()))
        .findFirst()
        .orElse(null);
  }

  static String text(Throwable exception) {
    StringWriter text = new StringWriter();
    exception.printStackTrace(new PrintWriter(text));
    return text.toString().stripTrailing();
  }

  private static List<StackTraceElement> ofProgram(Stream<StackTraceElement> stack) {
    List<StackTraceElement> frames = new ArrayList<>();
    boolean isStub = false;
    for (StackTraceElement frame :
        stack
            .takeWhile(frame -> !ENTRIES.contains(frame.getClassName()))
            .limit(MAX_FRAMES)
            .toList()) {
      if (!isStub && !isBehests(frame)) {
        frames.add(frame);
      }
      isStub =
          frame.getClassName().equals(MethodScope.class.getName())
              && frame.getMethodName().equals("order");
    }
    return frames;
  }

  static boolean isBehests(StackTraceElement frame) {
    String type = frame.getClassName();
    return type.startsWith("dev.behest.client.")
        || type.startsWith("dev.behest.hook.")
        || frame.getMethodName().startsWith(Bridges.ACCESSOR_PREFIX)
        || (type.contains("Orders")
            && GENERATED.matcher(type + "." + frame.getMethodName()).find());
  }
}
