package dev.behest.client.devices;

import java.util.List;
import java.util.Random;

/**
 * The source of a method with one random P portion, which it runs at several sizes over awkward
 * values. Each variable's name starts with the letter of its type: i, l, f or d.
 */
final class RandomKernel {
  /** What the methods of a class share. */
  static final String SHARED =
      """
      static final int[] iEdge = {0, 1, -1, 2, 7, -17, 31, 32, 33, 64, 200, 40000, 16777217,
          2000000000, Integer.MIN_VALUE, Integer.MAX_VALUE};
      static final int[][] ragged = {iEdge, Arrays.copyOf(iEdge, 15)};
      static final long[] lEdge = {0, 1, -1, 2, 63, 64, -65, 1L << 31, -1L << 31, 1L << 32,
          (1L << 53) + 1, 0x123456789abcdef1L, 3000000000L, -7, Long.MIN_VALUE, Long.MAX_VALUE};
      static final float[] fEdge = {0, -0f, 1, -1, 0.5f, -2.5f, 0.1f, 1 + 0x1p-12f, 0x1p31f, -3e19f,
          Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, Float.NaN, 1 / 0f, -1 / 0f};
      static final double[] dEdge = {0, -0d, 1, -1, 0.5, -2.5, 0.1, 0.49999999999999994, 0x1p63, -3e9,
          Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Double.NaN, 1 / 0d, -1 / 0d};
      """;

  private static final String METHOD =
      """
      static TYPE helpSEED(int i0, long l0, float f0, double d0, Things.Field field) {
        int i1 = i0 + 1; long l1 = -l0; float f1 = f0 * f0; double d1 = d0 / 3;
        int[] iLocal = {i0, i1, 3, 4};
        HELPER
        return RETURNED;
      }

      static Object seedSEED(Runner host) {
        List<Object> results = new ArrayList<>();
        for (int n : new int[] {0, 1, 37, 257}) {
          int[] iOut = new int[n]; long[] lOut = new long[n]; float[] fOut = new float[n];
          double[] dOut = new double[n]; byte[] bytes = new byte[n]; char[] chars = new char[n];
          short[] shorts = new short[n]; boolean[] flags = new boolean[n];
          int size = n;
          long[] wide = new Random(n).longs(3 * n + 1).toArray();
          int[] alias = n > 100 ? iOut : new int[n];
          Things.Field field = new Things.Field(dEdge, new int[][] {iEdge, iEdge.clone()}, n);
          try {
            long result = host.run(new Loop.LOOP -> {
              INDEX
              long straight = STRAIGHT;
              int i0 = iEdge[i & 15], i1 = iEdge[i >> 4 & 15];
              long l0 = lEdge[i & 15], l1 = lEdge[i >> 4 & 15];
              float f0 = fEdge[i & 15], f1 = fEdge[i >> 4 & 15];
              double d0 = dEdge[i & 15], d1 = dEdge[i >> 4 & 15];
              int[] iLocal = new int[4];
              BODY
              iOut[i] = i0; alias[i] += i1 + iLocal[i & 3]; lOut[i] = (l0 ^ l1 * 31) + straight;
              fOut[i] = i % 2 == 0 ? f0 : f1; if (i % 3 > 0) dOut[i] = i % 3 == 1 ? d0 : d1;
              bytes[i] += i1; chars[i] -= l0; shorts[i] += d0; flags[i] = FLAG;
              TERM
            }));
            results.add(RESULT);
          } catch (RuntimeException e) {
            results.add("threw " + e.getClass());
          }
          results.add(Arrays.deepToString(new Object[] {iOut, alias, lOut, fOut, dOut, bytes, shorts, flags}));
          results.add(new String(chars).chars().boxed().toList());
        }
        return results;
      }
      """;

  private static final List<String> TYPES = List.of("int", "long", "float", "double");

  // In these, @I, @L, @F and @D stand for an expression of that type, @T for one of the type that
  // is being made, @B for a condition, and @# for the name of the box.
  private static final List<String> OF_ANY =
      List.of(
          "@T + @T",
          "@T - @T",
          "@T * @T",
          "@T * @T + @T",
          "-@T",
          "@B ? @T : @T",
          "@I",
          "@L",
          "@F",
          "@D",
          "Math.abs(@T)",
          "Math.min(@T, @T)",
          "Math.max(@T, @T)",
          "@#.compare(@T, @T)");

  private static final List<String> OF_WHOLE =
      List.of(
          "@T / (@T | 1)",
          "@T % (@T | 1)",
          "@T << @I",
          "@T >> @L",
          "@T >>> @I",
          "@T & @T",
          "@T ^ ~@T",
          "(byte) @T",
          "(char) @D",
          "(short) @F",
          "@#.bitCount(@T)",
          "@#.numberOfLeadingZeros(@T)",
          "@#.numberOfTrailingZeros(@T)",
          "@#.rotateLeft(@T, @I)",
          "@#.reverse(@T)",
          "@#.reverseBytes(@T)",
          "@#.signum(@T)",
          "@#.highestOneBit(@T)",
          "@#.divideUnsigned(@T, @T | 1)",
          "Math.floorDiv(@T, @T | 1)",
          "Math.floorMod(@T, @T | 1)",
          "Math.round(@F)",
          "Math.round(@D)",
          "Math.multiplyHigh(@L, @L)",
          "Float.floatToIntBits(@F)",
          "Double.doubleToLongBits(@D)",
          "iLocal[@I & 3]",
          "field.cells()[@I & 1][@I & 15]");

  private static final List<String> OF_REAL =
      List.of(
          "@T / @T",
          "@T % @T",
          "Math.sqrt(@T)",
          "Math.floor(@T)",
          "Math.ceil(@T)",
          "Math.rint(@T)",
          "Math.signum(@T)",
          "Math.fma(@T, @T, @T)",
          "Float.intBitsToFloat(@I)",
          "Double.longBitsToDouble(@L)",
          "field.scaled(@I & 15)");

  private static final List<String> THROWING =
      List.of("@I / @I", "@L % @L", "iEdge[@I]", "iLocal[@I]", "Math.addExact(@I, @I)");

  private static final List<String> CONDITIONS =
      List.of(
          "@I < @I",
          "@L >= @L",
          "@F <= @F",
          "@D > @D",
          "@D == @D",
          "@F != @F",
          "!(@D < @D)",
          "@I == @I || @F > @F",
          "@L != @L && @D >= @D",
          "Double.isNaN(@D)",
          "Float.isInfinite(@F)");

  private static final int DEPTH = 3;

  private final long seed;
  private final Random random;
  private boolean mayCallHelper;
  private int names;

  private RandomKernel(long seed) {
    this.seed = seed;
    this.random = new Random(new Random(seed).nextLong());
  }

  /** The method's name is "seed" and the seed. */
  static String source(long seed) {
    return new RandomKernel(seed).method();
  }

  private String method() {
    String returned = pick(TYPES);
    String text =
        METHOD
            .replace("TYPE", returned)
            .replace("HELPER", statements(1, false))
            .replace("RETURNED", expression(returned, DEPTH));
    mayCallHelper = true;
    String reduction = pick(List.of("SUM", "MIN", "MAX"));
    int shape = random.nextInt(5);
    List<String> loops =
        List.of(
            "Range(n, i",
            "Grid(n / 5, 5, (row, column)",
            "Ints(Reduction." + reduction + ", n, i",
            "Longs(Reduction." + reduction + ", n, i",
            "Doubles(Reduction." + reduction + "_DOUBLE, n, i");
    String term = List.of("", "", "int", "long", "double").get(shape);
    return text.replace("LOOP", loops.get(shape))
        .replace("INDEX", shape == 1 ? "int i = 5 * row + column;" : "")
        .replace("STRAIGHT", straightAccess() + " + " + straightAccess())
        .replace("BODY", statements(2, false) + statements(2, false))
        .replace("FLAG", fill(pick(CONDITIONS), "int", 1))
        .replace("TERM", term.isEmpty() ? "" : "return " + finite(expression(term, 2), term) + ";")
        .replace("RESULT", shape == 4 ? "Double.longBitsToDouble(result)" : "result")
        .replace("SEED", String.valueOf(seed));
  }

  /** One that the host can check. Most reach just to an end of the array, and some one past it. */
  private String straightAccess() {
    return pick(
        random.nextInt(16) == 0
            ? List.of(
                "wide[3 * i + 4]",
                "wide[i - 1]",
                "wide[size - 2 - i]",
                "lEdge[i]",
                "wide[i << 30]",
                "field.cells()[i].length")
            : List.of(
                "wide[3 * i + 3]",
                "wide[wide.length - 1 - 3 * i]",
                "wide[-i + size - 1]",
                "wide[(i << 33) + size]",
                "wide[i * 0x80000000 * 2]",
                "wide[i * i % size]",
                "field.cells().length",
                "lEdge[lEdge.length - 1]",
                "field.cells()[1][i & 15]"));
  }

  /** One NaN or infinity among the terms would hide all the others. */
  private String finite(String value, String type) {
    return type.equals("double") && random.nextInt(4) > 0
        ? "Math.abs(d0 = %s) < 1e20 ? d0 : 0.1 * i".formatted(value)
        : value;
  }

  private String statements(int depth, boolean inLoop) {
    StringBuilder text = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      text.append(statement(depth, inLoop)).append('\n');
    }
    return text.toString();
  }

  private String statement(int depth, boolean inLoop) {
    String turn = "turn" + names++;
    String type = pick(TYPES);
    return switch (random.nextInt(depth == 0 ? 4 : 11)) {
      case 0, 1 -> variable(type) + " = " + expression(type, DEPTH) + ";";
      case 2 -> variable(type) + pick(List.of(" += ", " *= ")) + expression(pick(TYPES), 2) + ";";
      case 3 ->
          fill(
              inLoop ? "if (@B) " + pick(List.of("break;", "continue;")) : "iLocal[@I & 3]++;",
              type,
              1);
      case 4, 5 ->
          "if (%s) {%s} else {%s}"
              .formatted(
                  fill("@B", type, 2), statements(depth - 1, inLoop), statement(depth - 1, inLoop));
      case 6 ->
          "for (int %1$s = %2$s & 3; %1$s > 0; %1$s--) {%3$s}"
              .formatted(turn, expression("int", 1), statements(depth - 1, true));
      case 7 ->
          "int %1$s = 0; do {%2$s} while (++%1$s < 3 && %3$s);"
              .formatted(turn, statements(depth - 1, true), fill("@B", type, 1));
      case 8, 9 -> countedLoop(turn);
      default ->
          "switch (%s %% 5) { case -1: case 0: {%s} case 1: {%s} break; case %d: break; default: {%s} }"
              .formatted(
                  expression("int", 1),
                  statement(0, false),
                  statement(0, inLoop),
                  pick(List.of(2, 4, 1000)),
                  statement(depth - 1, inLoop));
    };
  }

  /** Its indices move in even steps or nearly so, and now and then leave their arrays. */
  private String countedLoop(String turn) {
    String from = "int $ = " + pick(List.of("0", "1", "i1 & 1"));
    String head =
        pick(
            List.of(
                from + "; $ < 4; $++",
                from + "; $ < (i0 & 3); $++",
                from + "; $ <= field.cells().length; $ += 2",
                from + "; $ < iLocal.length; $ += 3",
                "int $ = 3; $ >= 0; $--",
                "int $ = l0 > 0 ? 3 : -1; $ > 0; $ -= 2",
                "int $ = Integer.MAX_VALUE - 3; $ < Integer.MAX_VALUE; $++"));
    String counter = head.contains("MAX") ? "($ - 2147483644)" : "$";
    StringBuilder body = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      String index =
          pick(
              random.nextInt(12) == 0
                  ? List.of("K - 1", "K * 6", "K * 0x40000000", "i1 + K", "15 + K")
                  : List.of(
                      "K",
                      "15 - K",
                      "K * 5",
                      "(K << 2) + 3",
                      "-K + 7",
                      "K * K",
                      "K + K + 1",
                      "9",
                      "K * 0x80000000 * 2 + 1",
                      "(f0 > 0 ? K : 2 * K) + 1",
                      "(1 << K) + 1",
                      "K * (i1 & 3)"));
      body.append(
          pick(List.of(
                  "l1 += lEdge[X];",
                  "d1 = d1 * 0.5 + field.scaled(X);",
                  "l0 ^= field.cells()[K & 1][X];",
                  "l1 -= field.cells()[i0 & 1][X] * 3L;",
                  "iLocal[K] += iEdge[X];",
                  "if (K > 0) iLocal[K - 1] ^= iEdge[X];",
                  "if (l1 % 3 == 0) continue; l0 += iEdge[X];",
                  "i1 += iEdge[X];",
                  "l1 += ragged[K & 1][X] + ragged[K / 3][K];",
                  "{ int at = X; if (l0 < 0) at = 3; int[] line = field.cells()[1]; l0 += line[at]; }"))
              .replace("X", index)
              .replace("K", counter));
    }
    return ("for (" + head + ") {" + body + "}").replace("$", turn);
  }

  private String expression(String type, int depth) {
    int choice = random.nextInt(200);
    if (depth <= 0 || choice < 30) {
      return random.nextInt(5) > 0 ? variable(type) : "((%s) %s)".formatted(type, literal());
    }
    List<String> templates =
        choice == 30
            ? THROWING
            : choice < 36 && mayCallHelper
                ? List.of("helpSEED(@I, @L, @F, @D, field)")
                : choice < 110 ? OF_ANY : TYPES.indexOf(type) < 2 ? OF_WHOLE : OF_REAL;
    return "((%s) (%s))".formatted(type, fill(pick(templates), type, depth - 1));
  }

  private String fill(String template, String type, int depth) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < template.length(); at++) {
      if (template.charAt(at) != '@') {
        text.append(template.charAt(at));
        continue;
      }
      char hole = template.charAt(++at);
      text.append(
          switch (hole) {
            case 'T' -> expression(type, depth);
            case 'B' -> "(" + fill(pick(CONDITIONS), type, depth - 1) + ")";
            case '#' -> List.of("Integer", "Long", "Float", "Double").get(TYPES.indexOf(type));
            default -> expression(TYPES.get("ILFD".indexOf(hole)), depth);
          });
    }
    return text.toString();
  }

  private String variable(String type) {
    return type.substring(0, 1) + random.nextInt(2);
  }

  private String literal() {
    return pick(List.of("0", "1", "-1", "3", "33", "0.1", "-0.0", "1e30", "0x80000000", "1e-40f"));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
