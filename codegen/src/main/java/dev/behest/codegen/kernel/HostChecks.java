package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.Functions.Parameter;
import dev.behest.codegen.kernel.Statement.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Moves checks from a kernel to the host, which makes each once for all iterations. It takes those
 * that come before the lambda's first branch, so one that fails is a fault in Java too. In a light
 * portion, such as a stencil, that is all of them.
 */
final class HostChecks implements Opcodes {
  /** A formula that uses another twice is twice its size. */
  private static final int LARGEST_FORMULA = 64;

  private final int captures;
  private final Map<String, Formula> known = new HashMap<>();
  private final List<Formula> checks = new ArrayList<>();

  HostChecks(int captures) {
    this.captures = captures;
  }

  /** In the order in which they must be made. */
  List<Formula> checks() {
    return checks.stream().distinct().toList();
  }

  /** Takes the checks out of the statements of the lambda's own function. */
  void takeFrom(List<Statement> statements, List<Parameter> parameters, boolean fieldsChange) {
    for (int i = 0; i < parameters.size(); i++) {
      known.put(
          parameters.get(i).name(),
          i < captures ? leaf(ALOAD, Kernel.FIRST_CAPTURE + i) : leaf(ILOAD, i - captures));
    }
    for (int i = 0; i < statements.size() && statements.get(i) instanceof Step step; i++) {
      List<@Nullable Formula> operands = new ArrayList<>();
      step.operands().forEach(operand -> operands.add(formulaOf(operand)));
      Formula check = checkOf(step.opcode(), operands);
      if (check != null) {
        checks.add(check);
        statements.set(i, new Step(NOP, step.target(), step.template(), step.operands()));
      }
      String target = step.target();
      if (target != null) {
        Kind kind = Kind.ofVariable(target);
        boolean isTracked =
            kind == Kind.REFERENCE
                || (kind == Kind.INT && !(fieldsChange && step.opcode() == GETFIELD));
        Formula value = isTracked ? valueOf(step.opcode(), operands) : null;
        known.compute(
            target, (_, _) -> value == null || value.size() > LARGEST_FORMULA ? null : value);
      }
    }
  }

  private @Nullable Formula formulaOf(String operand) {
    return Character.isLetter(operand.charAt(0))
        ? known.get(operand)
        : leaf(LDC, Integer.parseInt(operand));
  }

  private static @Nullable Formula checkOf(int opcode, List<@Nullable Formula> operands) {
    if (Operators.isAccess(opcode)) {
      return of(IALOAD, operands.subList(0, 2));
    }
    return opcode == GETFIELD || opcode == ARRAYLENGTH
        ? of(IFNONNULL, operands.subList(0, 1))
        : null;
  }

  private static @Nullable Formula valueOf(int opcode, List<@Nullable Formula> operands) {
    Formula value = operands.isEmpty() ? null : of(opcode, operands);
    if (value == null) {
      return null;
    }
    Formula first = value.operands().getFirst();
    Formula last = value.operands().getLast();
    return switch (opcode) {
      case NOP, LDC -> first;
      case IADD, IINC, ISUB, INEG, ARRAYLENGTH, GETFIELD -> value;
      case IMUL -> first.isSteady() || last.isSteady() ? value : null;
      case ISHL -> last.isSteady() ? value : null;
      case GETSTATIC -> new Formula(GETFIELD, 0, List.of(leaf(ALOAD, Kernel.STATICS_WORD), first));
      default -> null;
    };
  }

  /** Returns null unless all the operands are known. */
  private static @Nullable Formula of(int opcode, List<@Nullable Formula> operands) {
    List<Formula> all = operands.stream().filter(Objects::nonNull).toList();
    return all.size() == operands.size() ? new Formula(opcode, 0, all) : null;
  }

  private static Formula leaf(int opcode, int number) {
    return new Formula(opcode, number, List.of());
  }
}
