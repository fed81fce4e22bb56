package dev.behest.codegen.kernel;

import java.util.List;
import java.util.Set;

/**
 * A P portion in OpenCL C. The arguments of its {@link #ENTRY} are, in order:
 *
 * <ol>
 *   <li>two ints: the iterations or rows, and the columns;
 *   <li>a buffer of one int, set to 1 if an iteration would throw in Java;
 *   <li>for a reduction, a buffer with a long for each work item, to be combined pairwise;
 *   <li>the heap, a buffer with all the objects and arrays that are reached through others;
 *   <li>each capture: a primitive, as an int if it is narrower, or a reference's buffer, its long
 *       offset there and its int length. Null has a null buffer and length 0.
 * </ol>
 *
 * <p>The heap is made of 8-byte slots. An object has one for each of {@code fields}, and an array
 * of references one for each element. The first is unused, and {@code statics} come next. A
 * reference has the number of its target's first slot in the low half, or 0, and its length in the
 * high half.
 *
 * @param place the lambda's file and line, for messages
 * @param written the captures through which it may write, and {@link #STATICS} if through those
 */
public record Kernel(
    String place,
    String source,
    Shape shape,
    List<Variable> fields,
    List<Variable> statics,
    Set<Integer> written,
    Set<Need> needs) {

  public static final String ENTRY = "portion";
  public static final int STATICS = -1;

  /** A field, by the binary name of the class that declares it. */
  public record Variable(String owner, String name) {}

  /** How iterations are dealt out to work items. */
  public enum Shape {
    /** One each. */
    RANGE,
    /** One each, with columns along the first dimension and rows along the second. */
    GRID,
    /** Any number of work items share them, and each gives a partial result. */
    REDUCTION
  }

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
