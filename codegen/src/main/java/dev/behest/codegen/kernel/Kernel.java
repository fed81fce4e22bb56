package dev.behest.codegen.kernel;

import java.util.List;
import java.util.Set;

/**
 * A P portion in OpenCL C. The arguments of its {@link #ENTRY} are, in order:
 *
 * <ol>
 *   <li>{@code int n}, the number of iterations;
 *   <li>a buffer of one int, set to 1 if an iteration would throw in Java;
 *   <li>if it {@code sums}, a buffer with a long for each work item, which add up to the sum;
 *   <li>each capture: a primitive, as an int if it is narrower, or an array's buffer and its int
 *       length. A null array has a null buffer and length 0.
 * </ol>
 *
 * A kernel that sums works with any number of work items. Any other needs at least {@code n}.
 *
 * @param place the lambda's file and line, for messages
 */
public record Kernel(
    String place, String source, boolean sums, List<Capture> captures, Set<Need> needs) {

  public static final String ENTRY = "portion";

  /** A captured primitive or array of primitives, and whether the kernel may write to it. */
  public record Capture(Class<?> type, boolean written) {}

  /** What OpenCL leaves optional, but Java's answer depends on. */
  public enum Need {
    DOUBLES("doubles"),
    EXACT_FLOATS("denormal floats"),
    EXACT_FLOAT_DIVISION("correctly rounded float division");

    private final String words;

    Need(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  /** The options that the source must be built with. */
  public String buildOptions() {
    // Some drivers print warnings on the program's standard error.
    return needs.contains(Need.EXACT_FLOAT_DIVISION)
        ? "-w -cl-fp32-correctly-rounded-divide-sqrt"
        : "-w";
  }
}
