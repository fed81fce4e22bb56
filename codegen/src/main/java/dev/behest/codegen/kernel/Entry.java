package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.Kernel.Shape;
import dev.behest.hook.Reduction;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;

/** The C function that a launch starts. It calls the lambda, and combines the terms. */
record Entry(Reduction reduction, boolean isGrid) {
  private static final String RANGE =
      """
        if (get_global_id(0) >= (uint) n) return;
        int i = get_global_id(0);
        CALL;
      """;

  private static final String GRID =
      """
        if (get_global_id(1) >= (uint) n || get_global_id(0) >= (uint) columns) return;
        int i = get_global_id(1), j = get_global_id(0);
        CALL;
      """;

  private static final String STRIDED =
      """
        TYPE total = as_TYPE(IDENTITY);
        for (uint next = get_global_id(0); next < (uint) n && !fault; next += get_global_size(0)) {
          int i = next;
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
        while ((ulong) run * get_global_size(0) < (uint) n) run *= 2;
        ulong from = (ulong) run * get_global_id(0);
        double sums[32];
        for (uint done = 0; done < run && from + done < (uint) n && !fault; done++) {
          int i = from + done;
          double sum = CALL;
          for (uint rest = done; rest & 1; rest >>= 1) sum = sums[--levels] + sum;
          sums[levels++] = sum;
        }
        double total = as_double(IDENTITY);
        while (levels > 0) total = sums[--levels] + total;
        partials[get_global_id(0)] = as_ulong(total);
      """;

  Shape shape() {
    return reduction != Reduction.NONE ? Shape.REDUCTION : isGrid ? Shape.GRID : Shape.RANGE;
  }

  Kind termKind() {
    return switch (reduction) {
      case NONE, SUM, MIN, MAX -> Kind.LONG;
      case SUM_DOUBLE, MIN_DOUBLE, MAX_DOUBLE -> Kind.DOUBLE;
    };
  }

  /** Each of {@code parameters} and {@code arguments} starts with a comma, unless it is empty. */
  String source(String parameters, String function, String arguments) {
    String body =
        switch (shape()) {
          case RANGE -> RANGE;
          case GRID -> GRID;
          case REDUCTION ->
              reduction == Reduction.SUM_DOUBLE
                  ? PAIRWISE
                  : STRIDED.replace("COMBINED", combined());
        };
    String call = "%s(&fault, heap%s, %s)".formatted(function, arguments, isGrid ? "i, j" : "i");
    return """
        kernel void %s(
            int n, int columns, global int* faulted, global ulong* partials, global char* heap%s) {
          int fault = 0;
        %s  if (fault) *faulted = 1;
        }
        """
        .formatted(
            Kernel.ENTRY,
            parameters,
            body.replace("TYPE", termKind().cType)
                .replace("IDENTITY", Operators.literal(reduction.identity()))
                .replace("CALL", call));
  }

  private String combined() {
    String template =
        switch (reduction) {
          case MIN -> "min($0, $1)";
          case MAX -> "max($0, $1)";
          case MIN_DOUBLE -> JdkMethods.inC("java/lang/Math", "min", "(DD)D");
          case MAX_DOUBLE -> JdkMethods.inC("java/lang/Math", "max", "(DD)D");
          default -> Operators.value(Opcodes.LADD);
        };
    return Operators.fill(Objects.requireNonNull(template), List.of("total", "term"));
  }
}
