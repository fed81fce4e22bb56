package dev.behest.codegen.kernel;

import static java.util.stream.Collectors.joining;

import dev.behest.codegen.kernel.Kernel.Shape;
import dev.behest.hook.Reduction;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;

/** The C function that a launch starts. It calls the lambda, and combines the terms. */
record Entry(Reduction reduction, boolean isGrid) {
  private static final String RANGE =
      """
        uint i = first + (uint) get_global_id(0);
        if (i >= n) return;
        CALL;
      """;

  private static final String GRID =
      """
        uint i = first + (uint) get_global_id(1), j = firstColumn + (uint) get_global_id(0);
        if (i >= n || j >= columns) return;
        CALL;
      """;

  private static final String STRIDED =
      """
        TYPE total = as_TYPE(IDENTITY);
        for (uint i = first + get_global_id(0); i < n && !fault; i += get_global_size(0)) {
          TYPE term = CALL;
          total = COMBINED;
        }
        partials[get_global_id(0)] = as_ulong(total);
      """;

  /**
   * Each work item takes a run of terms whose length is a power of two, and keeps a sum for each
   * level of its tree. There is no barrier, as PoCL has given wrong sums with one in a loop.
   */
  private static final String PAIRWISE =
      """
        uint run = 1, levels = 0;
        while ((ulong) run * get_global_size(0) < n) run *= 2;
        ulong from = (ulong) run * get_global_id(0);
        double sums[32];
        for (uint done = 0; done < run && from + done < n && !fault; done++) {
          int i = from + done;
          double sum = CALL;
          for (uint rest = done; rest & 1; rest >>= 1) sum = sums[--levels] + sum;
          sums[levels++] = sum;
        }
        double total = as_double(IDENTITY);
        while (levels > 0) total = sums[--levels] + total;
        partials[get_global_id(0)] = as_ulong(total);
      """;

  /** What an earlier kernel has left after its fault could keep a loop from ending. */
  private static final String UNLESS_FAULTED = "  if (results[0]) return;\n";

  Shape shape() {
    return reduction != Reduction.NONE ? Shape.REDUCTION : isGrid ? Shape.GRID : Shape.RANGE;
  }

  Kind termKind() {
    return switch (reduction) {
      case NONE, SUM, MIN, MAX -> Kind.LONG;
      case SUM_DOUBLE, MIN_DOUBLE, MAX_DOUBLE -> Kind.DOUBLE;
    };
  }

  String source(String function, List<Kind> captures, boolean hasLoops) {
    String body =
        switch (shape()) {
          case RANGE -> RANGE;
          case GRID -> GRID;
          case REDUCTION ->
              reduction == Reduction.SUM_DOUBLE
                  ? PAIRWISE
                  : STRIDED.replace("COMBINED", combined());
        };
    String parameters =
        IntStream.range(
                0, Math.ceilDiv(Kernel.FIRST_CAPTURE + captures.size(), Kernel.WORDS_AN_ARGUMENT))
            .mapToObj(i -> ", ulong" + Kernel.WORDS_AN_ARGUMENT + " w" + i)
            .collect(joining());
    String arguments =
        IntStream.range(0, captures.size())
            .mapToObj(i -> ", " + captures.get(i).unpack(word(Kernel.FIRST_CAPTURE + i)))
            .collect(joining());
    String call =
        "%s(&fault, heap, statics%s, %s)"
            .formatted(function, arguments, isGrid ? "(int) i, (int) j" : "(int) i");
    String entry =
        """
        kernel void %s(global char* heap, global ulong* results%s) {
          uint n = w0.s0, columns = w0.s1, first = w0.s2, firstColumn = w0.s2 >> 32;
          global char* statics = target(heap, w0.s3).data;
          global ulong* partials = results + %d;
          int fault = 0;
        %s%s  if (fault) results[0] = 1;
        }
        """
            .formatted(
                Kernel.ENTRY,
                parameters,
                Kernel.FIRST_PARTIAL,
                hasLoops ? UNLESS_FAULTED : "",
                typed(body).replace("CALL", call));
    return shape() == Shape.REDUCTION ? entry + fold() : entry;
  }

  private static String word(int number) {
    return "w%d.s%x"
        .formatted(number / Kernel.WORDS_AN_ARGUMENT, number % Kernel.WORDS_AN_ARGUMENT);
  }

  private String fold() {
    return typed(
        """

        TYPE combine(TYPE total, TYPE term) {
          return %s;
        }

        #define PART(k) as_TYPE(start + k < count ? results[from + start + k] : as_ulong(IDENTITY))

        kernel void %s(global ulong* results, int from, int count, int to) {
          int start = %d * get_global_id(0);
          results[to + get_global_id(0)] = as_ulong(%s);
        }
        """
            .formatted(combined(), Kernel.FOLD, Kernel.FOLDED, tree(0, Kernel.FOLDED)));
  }

  private static String tree(int from, int count) {
    return count == 1
        ? "PART(" + from + ")"
        : "combine(%s, %s)".formatted(tree(from, count / 2), tree(from + count / 2, count / 2));
  }

  private String typed(String text) {
    return text.replace("TYPE", termKind().cType)
        .replace("IDENTITY", Operators.literal(reduction.identity()));
  }

  private String combined() {
    String template =
        switch (reduction) {
          case MIN -> "min($0, $1)";
          case MAX -> "max($0, $1)";
          case MIN_DOUBLE -> JdkMethods.inC("java/lang/Math", "min", "(DD)D");
          case MAX_DOUBLE -> JdkMethods.inC("java/lang/Math", "max", "(DD)D");
          case SUM_DOUBLE -> Operators.value(Opcodes.DADD);
          default -> Operators.value(Opcodes.LADD);
        };
    return Operators.fill(Objects.requireNonNull(template), List.of("total", "term"));
  }
}
