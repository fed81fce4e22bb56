package dev.behest.hook;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;

/** Runs a loop's iterations, as {@link Loop#run} says. */
public abstract class Walker {
  /** Below this, a copy would cost more than it saves. */
  private static final int FEWEST_ITERATIONS = 1024;

  private static final ClassValue<Walker> COPIES =
      new ClassValue<>() {
        @Override
        protected Walker computeValue(Class<?> body) {
          return copy();
        }
      };

  Walker() {}

  public abstract long run(Loop loop, long from, long to);

  /**
   * The JIT compiler puts a body into the loop that calls it only if that loop has met few others.
   * So each body gets a copy of the code.
   */
  public static Walker of(Loop loop) {
    return loop.size() < FEWEST_ITERATIONS ? new PlainWalker() : COPIES.get(loop.body().getClass());
  }

  private static Walker copy() {
    try (InputStream in =
        Objects.requireNonNull(Walker.class.getResourceAsStream("PlainWalker.class"))) {
      return MethodHandles.lookup()
          .defineHiddenClass(in.readAllBytes(), true)
          .lookupClass()
          .asSubclass(Walker.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("Cannot copy PlainWalker", e);
    }
  }
}
