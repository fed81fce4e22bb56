import dev.behest.*;
import java.io.IOException;
import java.util.*;

/** An exception goes to the handler, and finds the state, that it would under plain Java. */
public class Failures {
  static final List<String> log = new ArrayList<>();
  static int counter;

  record Resource(String name) implements AutoCloseable {
    @Override
    public void close() {
      log.add("closed " + name);
    }
  }

  interface Case {
    Object run() throws Exception;
  }

  @Order static int ok(int n) { return n; }
  @Order static Object text() { return "text"; }
  @Order static Integer nothing() { return null; }
  @Order static int fail(String why) { throw new IllegalStateException(why); }
  @Order static int failLate(String why) throws InterruptedException { Thread.sleep(30); throw new IllegalStateException(why); }
  @Order static void failChecked() throws IOException { throw new IOException("checked"); }
  @Order static int ignoresChild() { fail("child"); return ok(1); }
  @Order static int catchesChild() { try { return fail("child"); } catch (IllegalStateException e) { return -1; } }
  @Order static void changeThenFail(@InOut int[] values) { values[0] = 9; fail("changed"); values[0] = 10; }

  static Object firstWins() throws Exception {
    int a = failLate("first");
    int b = fail("second");
    return b + a;
  }

  static Object beforeOwnException() throws Exception {
    int zero = counter * 0;
    failLate("earlier");
    return 1 / zero;
  }

  static Object notToLaterHandler() throws Exception {
    int a = failLate("outside");
    try {
      return a + 1;
    } catch (IllegalStateException e) {
      return "wrong handler";
    }
  }

  static Object toEarlierHandler() throws Exception {
    int a = 0;
    int steps = 0;
    try {
      steps = 1;
      a = failLate("inside");
      steps = 2;
    } catch (IllegalStateException e) {
      steps += 10;
    }
    return a + " " + steps;
  }

  static Object siblingHandlers() throws Exception {
    int[] none = {};
    try {
      failLate("order");
      return none[0];
    } catch (ArrayIndexOutOfBoundsException e) {
      return "wrong handler";
    } catch (IllegalStateException e) {
      return "right handler";
    }
  }

  static Object noLaterWrites() throws Exception {
    int[] made = new int[2];
    try {
      made[0] = 1;
      failLate("stop");
      made[1] = 1;
      counter++;
      log.add("written");
    } catch (IllegalStateException e) {
      log.add("caught");
    }
    return Arrays.toString(made) + counter;
  }

  static Object leavingALoop() throws Exception {
    int done = 0;
    for (int round = 0; round < 3; round++) {
      try {
        for (int i = 0; i < 3; i++) {
          if (round == 1 && i == 1) failLate("round");
          if (i == round) break;
          ok(i);
        }
        if (round == 0) continue;
      } catch (IllegalStateException e) {
        done += 100;
      } finally {
        done++;
      }
    }
    return done;
  }

  static Object resources() throws Exception {
    try (Resource a = new Resource("a");
        Resource b = new Resource("b")) {
      failChecked();
    }
    return "not reached";
  }

  static Object badCast() {
    try {
      Integer number = (Integer) text();
    } catch (ClassCastException e) {
      log.add("cast");
    }
    try {
      int number = nothing();
    } catch (NullPointerException e) {
      log.add("unboxed");
    }
    return "done";
  }

  static Object changesSurvive() {
    int[] values = {1};
    try {
      changeThenFail(values);
    } catch (IllegalStateException e) {
      log.add(e.getMessage());
    }
    return values[0];
  }

  static Object laterChangesDoNot() throws Exception {
    int[] values = {1};
    try {
      failLate("before");
      changeThenFail(values);
    } catch (IllegalStateException e) {
      log.add(e.getMessage());
    }
    return values[0];
  }

  static Object endlessWithoutTheFailure(int odd) {
    fail("odd");
    while (odd != 0) odd -= 2;
    return "not reached";
  }

  record Wrapper(String label, int[] values) {}

  static Wrapper kept;

  static Object noWriteAfterAnEscape() throws Exception {
    int[] made;
    kept = new Wrapper(String.format("%d", 1), made = new int[1]);
    failLate("escaped");
    made[0] = 1;
    return "not reached";
  }

  static Object lowestIndex() {
    Parallel.range(1_000, i -> {
      if (i % 300 == 299) throw new IllegalArgumentException("index " + i);
    });
    return "not reached";
  }

  public static void main(String[] args) {
    List<Case> cases =
        List.of(
            Failures::firstWins,
            Failures::beforeOwnException,
            Failures::notToLaterHandler,
            Failures::toEarlierHandler,
            Failures::siblingHandlers,
            Failures::noLaterWrites,
            Failures::leavingALoop,
            Failures::resources,
            Failures::badCast,
            Failures::changesSurvive,
            Failures::laterChangesDoNot,
            Failures::lowestIndex,
            () -> ok(ok(fail("through inputs"))),
            () -> endlessWithoutTheFailure(1),
            Failures::noWriteAfterAnEscape,
            () -> kept.values()[0],
            () -> ignoresChild(),
            () -> catchesChild());
    for (Case each : cases) {
      log.clear();
      try {
        System.out.println(each.run() + " " + log);
      } catch (Exception e) {
        List<String> frames =
            Arrays.stream(e.getStackTrace())
                .filter(frame -> frame.getClassName().equals("Failures"))
                .map(frame -> frame.getMethodName() + ":" + frame.getLineNumber())
                .toList();
        System.out.println(e + " " + log + " " + frames);
      }
    }
  }
}
