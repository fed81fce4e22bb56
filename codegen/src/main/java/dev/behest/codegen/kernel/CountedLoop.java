package dev.behest.codegen.kernel;

import static java.util.stream.Collectors.joining;

import dev.behest.codegen.kernel.Statement.Jump;
import dev.behest.codegen.kernel.Statement.Label;
import dev.behest.codegen.kernel.Statement.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Takes Java's checks out of an innermost {@code for} loop, where they would keep a driver from
 * unrolling it and from overlapping its loads.
 *
 * <p>The loop is written twice. A guard works out all that stays the same from turn to turn, and
 * the first and last of each index that moves in even steps. If none of that could fault, the copy
 * without those checks runs. Otherwise the loop runs as it was, and faults only if Java would.
 */
final class CountedLoop implements Opcodes {
  private sealed interface Knowledge {}

  /** A variable's value in the first turn, and what each turn adds to it, if anything. */
  private record Term(String first, @Nullable String stride) implements Knowledge {}

  /** Some element of the array {@code rows}. */
  private record Row(String rows) implements Knowledge {}

  private final List<Statement> body;
  private final String head;
  private final String slow;
  private final String turn;
  private final String turns;
  private final boolean fieldsChange;
  private final StringBuilder guard = new StringBuilder();
  private final StringBuilder fast = new StringBuilder();
  private final Set<String> changing = new HashSet<>();

  /** What is known on the way to each label further down. */
  private final Map<String, List<Map<String, Knowledge>>> arrivals = new HashMap<>();

  /** Of the variables that change, those whose value is known at this point. */
  private Map<String, Knowledge> known = new HashMap<>();

  private boolean isCounted;
  private int hoisted;
  private int checksSaved;

  private CountedLoop(String head, List<Statement> body, boolean fieldsChange) {
    this.head = head;
    this.body = body;
    this.fieldsChange = fieldsChange;
    slow = head + "_checked";
    turn = head + "_turn";
    turns = head + "_turns";
  }

  /** Returns a function's statements as text. Each of its labels is some jump's target. */
  static String write(List<Statement> statements, boolean fieldsChange) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < statements.size(); i++) {
      text.append(statements.get(i).text());
      if (statements.get(i) instanceof Label(String head)) {
        int end = lastJumpTo(head, statements);
        List<Statement> body = end > i ? statements.subList(i + 1, end + 1) : List.of();
        String both =
            isSimple(body) && !isEnteredFromOutside(body, statements)
                ? new CountedLoop(head, body, fieldsChange).inBothForms()
                : null;
        if (both != null) {
          text.append(both);
          i = end;
        }
      }
    }
    return text.toString();
  }

  private static int lastJumpTo(String label, List<Statement> statements) {
    int at = statements.size() - 1;
    while (at >= 0 && !(statements.get(at) instanceof Jump jump && jump.label().equals(label))) {
      at--;
    }
    return at;
  }

  /** Whether it ends by counting and going round, and only its first jump does not go down it. */
  private static boolean isSimple(List<Statement> body) {
    int last = body.size() - 1;
    if (last < 1
        || !(body.get(last) instanceof Jump back && back.opcode() == GOTO)
        || !(body.get(last - 1) instanceof Step count && count.opcode() == IINC)) {
      return false;
    }
    boolean isFirst = true;
    for (int i = 0; i < last; i++) {
      if (body.get(i) instanceof Jump jump) {
        int target = body.indexOf(new Label(jump.label()));
        if (isFirst ? target >= 0 : target < i) {
          return false;
        }
        isFirst = false;
      } else if (body.get(i) instanceof Step step
          && i < last - 1
          && Objects.equals(step.target(), count.target())) {
        return false;
      }
    }
    return true;
  }

  private static boolean isEnteredFromOutside(List<Statement> body, List<Statement> all) {
    return jumpsInto(body, all) > jumpsInto(body, body);
  }

  private static long jumpsInto(List<Statement> body, List<Statement> from) {
    return from.stream()
        .filter(each -> each instanceof Jump jump && body.contains(new Label(jump.label())))
        .count();
  }

  /** Returns null if nothing would be gained. */
  private @Nullable String inBothForms() {
    for (Statement statement : body) {
      if (statement instanceof Step step && step.target() != null) {
        changing.add(step.target());
      }
    }
    Step count = (Step) body.get(body.size() - 2);
    String counter = count.operands().getFirst();
    String stride = count.operands().getLast();
    Term counted = new Term(hoist(Kind.INT, counter), stride);
    known.put(counter, counted);

    for (Statement statement : body.subList(0, body.size() - 2)) {
      switch (statement) {
        case Step step -> fast.append(follow(step));
        case Label(String name) -> arriveAt(name);
        case Jump jump when isCounted -> leaveFor(jump);
        case Jump exit -> {
          if (!countTurns(exit, counted, Integer.parseInt(stride))) {
            return null;
          }
          fast.append("  if (%s >= %s) goto %s;\n".formatted(turn, turns, exit.label()));
        }
      }
    }
    if (!isCounted || checksSaved == 0) {
      return null;
    }
    return guard
        + "  for (int %1$s = 0; ; %1$s++) {\n%2$s%3$s  }\n".formatted(turn, fast, count.text())
        + new Label(slow).text()
        + body.subList(0, body.size() - 1).stream().map(Statement::text).collect(joining())
        + ((Jump) body.getLast()).to(slow).text();
  }

  /** Has the guard find the number of turns, if {@code exit} tests the counter against a bound. */
  private boolean countTurns(Jump exit, Term counter, int stride) {
    List<String> operands = exit.operands();
    Term bound = operands.size() == 2 ? termOf(operands.getLast()) : new Term("0", null);
    String toLast =
        switch (exit.opcode()) {
          case IF_ICMPGE, IFGE -> stride > 0 ? " - 1" : null;
          case IF_ICMPGT, IFGT -> stride > 0 ? "" : null;
          case IF_ICMPLE, IFLE -> stride < 0 ? " + 1" : null;
          case IF_ICMPLT, IFLT -> stride < 0 ? "" : null;
          default -> null;
        };
    if (toLast == null
        || bound == null
        || bound.stride() != null
        || !counter.equals(termOf(operands.getFirst()))) {
      return false;
    }
    String last = hoist(Kind.LONG, "(long) " + bound.first() + toLast);
    String span =
        hoist(Kind.LONG, "(%s - %s) * %d".formatted(last, counter.first(), Integer.signum(stride)));
    require("%1$s >= 0 && %1$s < INT_MAX".formatted(span));
    // Otherwise the counter could wrap around before it passed the bound.
    require("%1$s + %2$d >= INT_MIN && %1$s + %2$d <= INT_MAX".formatted(last, stride));
    guard.append("  int %s = (int) %s / %d + 1;\n".formatted(turns, span, Math.abs(stride)));
    isCounted = true;
    return true;
  }

  private void leaveFor(Jump jump) {
    arrivals.computeIfAbsent(jump.label(), _ -> new ArrayList<>()).add(new HashMap<>(known));
    fast.append(jump.to(jump.label() + "_fast").text());
  }

  /** Only what holds on every way here is still known. */
  private void arriveAt(String label) {
    known = new HashMap<>(known);
    for (Map<String, Knowledge> other : arrivals.getOrDefault(label, List.of())) {
      known.entrySet().retainAll(other.entrySet());
    }
    fast.append(new Label(label + "_fast").text());
  }

  /** Returns the step's text in the copy without checks. */
  private String follow(Step step) {
    List<@Nullable Term> terms = new ArrayList<>();
    step.operands().forEach(operand -> terms.add(termOf(operand)));
    List<Term> all = terms.stream().filter(Objects::nonNull).toList();
    String target = step.target();
    Knowledge subject = terms.isEmpty() ? null : knowledgeOf(step.operands().getFirst());
    if (target != null) {
      known.remove(target);
      if (step.opcode() == NOP && subject != null) {
        known.put(target, subject);
      } else if (step.opcode() == AALOAD && subject instanceof Term rows) {
        known.put(target, new Row(rows.first()));
      }
    }
    if (target != null && step.opcode() != NOP && all.size() == terms.size()) {
      Step first = step.on(all.stream().map(Term::first).toList());
      if (all.stream().allMatch(term -> term.stride() == null) && isSteady(step)) {
        String check = first.check(slow);
        guard.append(check);
        checksSaved += check.isEmpty() ? 0 : 1;
        String value = hoist(Kind.ofVariable(target), first.value());
        known.put(target, new Term(value, null));
        return "  " + target + " = " + value + ";\n";
      } else {
        String stride = strideOf(step, all);
        if (stride != null) {
          known.put(target, new Term(hoist(Kind.INT, first.value()), hoist(Kind.INT, stride)));
        }
      }
    }
    return Operators.isAccess(step.opcode()) ? access(step, subject, terms.get(1)) : step.text();
  }

  private String access(Step step, @Nullable Knowledge array, @Nullable Term index) {
    if (array == null || index == null || !isCounted) {
      return step.text();
    }
    // Java's index wraps around, but equals this one wherever this one is in range.
    String stride = Objects.requireNonNullElse(index.stride(), "0");
    String length =
        switch (array) {
          case Term steady -> steady.first() + ".length";
          case Row(String rows) -> "(%1$s.length ? SHORTEST(%1$s) : 0)".formatted(rows);
        };
    require("(uint) %s < (uint) %s".formatted(index.first(), length));
    require(
        "(ulong) (%s + (long) %s * (%s - 1)) < %s".formatted(index.first(), stride, turns, length));
    checksSaved++;
    List<String> operands = new ArrayList<>(step.operands());
    operands.set(1, "((long) %s + (long) %s * %s)".formatted(index.first(), stride, turn));
    return step.on(operands).unchecked();
  }

  /** Whether the same operands give the same value in each turn. No reference is ever stored. */
  private boolean isSteady(Step step) {
    Kind kind = Kind.ofVariable(Objects.requireNonNull(step.target()));
    return switch (step.opcode()) {
      case GETSTATIC, ARRAYLENGTH, AALOAD -> true;
      case GETFIELD -> kind == Kind.REFERENCE || !fieldsChange;
      default ->
          kind == Kind.INT
              && (step.opcode() == LDC || (step.opcode() >= IADD && step.opcode() <= IINC));
    };
  }

  /** Returns what each turn adds to the step's value, or null unless that is always the same. */
  private static @Nullable String strideOf(Step step, List<Term> terms) {
    List<String> strides = terms.stream().map(Term::stride).filter(Objects::nonNull).toList();
    boolean isScaled =
        strides.size() == 1
            && (step.opcode() == IMUL
                || (step.opcode() == ISHL && terms.getLast().stride() == null));
    boolean isSum = List.of(IADD, ISUB, INEG, IINC).contains(step.opcode());
    return isScaled || isSum
        ? step.on(
                terms.stream()
                    .map(
                        term ->
                            Objects.requireNonNullElse(term.stride(), isSum ? "0" : term.first()))
                    .toList())
            .value()
        : null;
  }

  private @Nullable Term termOf(String operand) {
    return knowledgeOf(operand) instanceof Term term ? term : null;
  }

  private @Nullable Knowledge knowledgeOf(String operand) {
    return changing.contains(operand) ? known.get(operand) : new Term(operand, null);
  }

  private String hoist(Kind kind, String value) {
    String name = head + "_" + hoisted++;
    guard.append("  %s %s = %s;\n".formatted(kind.cType, name, value));
    return name;
  }

  private void require(String condition) {
    guard.append("  if (!(%s)) goto %s;\n".formatted(condition, slow));
  }
}
