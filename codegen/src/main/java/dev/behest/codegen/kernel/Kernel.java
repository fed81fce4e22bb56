package dev.behest.codegen.kernel;

import java.util.List;
import java.util.Set;

/**
 * A P portion in OpenCL C. The arguments of its {@link #ENTRY} are the heap, the results, and then
 * words of 8 bytes, {@link #WORDS_AN_ARGUMENT} to an argument. The words are:
 *
 * <ol>
 *   <li>the iterations or rows;
 *   <li>the columns;
 *   <li>the first iteration or row to run, and in the high half the first column;
 *   <li>a reference to the statics;
 *   <li>and on: each capture, as it would be in a slot.
 * </ol>
 *
 * <p>The heap holds all objects and arrays, at multiples of 8 bytes. An object has an 8-byte slot
 * for each of {@code fields}, the statics one for each of {@code statics}, and an array of
 * references one for each element, after one with the length of its shortest. A primitive is held
 * as an int if it is narrower. A reference has the number of its target's first slot in the low
 * half, or 0, and its length in the high half.
 *
 * <p>The results are words too. The first is set if an iteration would throw in Java. In a
 * reduction each work item leaves its own from {@link #FIRST_PARTIAL} on, to be combined pairwise.
 * {@link #FOLD} does that for each {@link #FOLDED} of them. It takes the results and three ints:
 * where to read, how many there are, and where to write.
 *
 * @param place the lambda's file and line, for messages
 * @param written what it may write to, starting from its captures
 * @param writesFields whether that may be an object, and not only an array
 * @param checks what the source leaves out. It must not be launched unless each passes, in order.
 */
public record Kernel(
    String place,
    String source,
    Shape shape,
    List<Variable> fields,
    List<Variable> statics,
    Set<Route> written,
    boolean writesFields,
    List<Formula> checks,
    Set<Need> needs) {

  public static final String ENTRY = "portion";
  public static final String FOLD = "fold";
  public static final int WORDS_AN_ARGUMENT = 16;
  public static final int STATICS_WORD = 3;
  public static final int FIRST_CAPTURE = 4;
  public static final int FIRST_PARTIAL = 16;
  public static final int FOLDED = 16;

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
