package dev.behest.codegen.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A line of a C function. Its operands are variables or constants. */
sealed interface Statement {
  /** Where a function goes if Java would throw. */
  String THROWN = "thrown";

  String text();

  record Label(String name) implements Statement {
    @Override
    public String text() {
      return name + ":;\n";
    }
  }

  /** Jumps if the condition of the instruction {@code opcode} holds. */
  record Jump(int opcode, List<String> operands, String label) implements Statement {
    @Override
    public String text() {
      return "  if (%s) goto %s;\n"
          .formatted(Operators.fill(Operators.condition(opcode), operands), label);
    }

    Jump to(String other) {
      return new Jump(opcode, operands, other);
    }
  }

  /**
   * Does the work of the instruction {@code opcode}, after the check that Java makes for it.
   *
   * @param target the variable that it sets, if any
   * @param template as in {@link Operators}
   */
  record Step(int opcode, @Nullable String target, String template, List<String> operands)
      implements Statement {
    @Override
    public String text() {
      return check(THROWN) + unchecked();
    }

    String check(String onFault) {
      String fault = Operators.fault(opcode);
      return fault == null
          ? ""
          : "  if (%s) goto %s;\n".formatted(Operators.fill(fault, operands), onFault);
    }

    String unchecked() {
      return "  " + (target == null ? "" : target + " = ") + value() + ";\n";
    }

    String value() {
      return Operators.fill(template, operands);
    }

    boolean mayStore() {
      return (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
          || (opcode >= Opcodes.PUTFIELD && opcode <= Opcodes.INVOKEINTERFACE);
    }

    Step on(List<String> others) {
      return new Step(opcode, target, template, others);
    }
  }
}
