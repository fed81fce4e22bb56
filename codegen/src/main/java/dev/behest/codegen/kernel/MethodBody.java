package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.ClassFiles.Method;
import dev.behest.codegen.kernel.Functions.Body;
import dev.behest.codegen.kernel.Functions.Function;
import dev.behest.codegen.kernel.Kernel.Need;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Translates one method, an instruction at a time.
 *
 * <p>It recovers no expressions and no loops. Each local and each stack position becomes one C
 * variable per kind, and each jump a goto, so any control flow keeps its meaning and its order of
 * evaluation. The driver's compiler removes the copies.
 *
 * <p>Where Java would throw, the function sets the fault flag and returns. It need not say what
 * went wrong, because the portion then runs again in Java.
 */
final class MethodBody implements Opcodes {
  private final Method method;
  private final InsnList code;
  private final ClassFiles classes;
  private final Functions functions;
  private final Origins interpreter;
  private final LocalArrays arrays;
  private final Map<String, Kind> variables = new TreeMap<>();
  private final Set<Integer> written = new HashSet<>();
  private final StringBuilder text = new StringBuilder();

  MethodBody(Method method, ClassFiles classes, Functions functions) {
    this.method = method;
    this.code = method.node().instructions;
    this.classes = classes;
    this.functions = functions;
    this.interpreter = new Origins(code);
    this.arrays = new LocalArrays(method);
  }

  Body translate() throws UntranslatableException {
    if (!method.node().tryCatchBlocks.isEmpty()) {
      AbstractInsnNode start = method.node().tryCatchBlocks.getFirst().start;
      while (start.getOpcode() < 0) {
        start = start.getNext();
      }
      throw new UntranslatableException(method.place(start), "has a try or synchronized block");
    }
    throwAtOnce();
    try {
      Frame<BasicValue>[] frames =
          new Analyzer<>(interpreter).analyze(method.owner().name, method.node());
      for (int i = 0; i < frames.length; i++) {
        if (frames[i] != null) {
          translate(code.get(i), frames[i]);
        }
      }
    } catch (AnalyzerException e) {
      throw new UntranslatableException(method.place(), "has bad bytecode: " + e.getMessage());
    }
    line("thrown: *fault = 1");
    line("return " + Kind.of(Type.getReturnType(method.node().desc)).zero());

    Functions.parameters(method.node().desc, (method.node().access & ACC_STATIC) != 0)
        .forEach(parameter -> variables.remove(parameter.name()));
    var declarations = new StringBuilder(arrays.declarations());
    variables.forEach(
        (name, kind) -> declarations.append("  " + functions.declare(kind) + " " + name + ";\n"));
    return new Body(declarations.append(text).toString(), written);
  }

  /** Faults where an exception is made, so that the code that builds its message is dead. */
  private void throwAtOnce() {
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction.getOpcode() == NEW
          && classes.isThrowable(((TypeInsnNode) instruction).desc)) {
        code.insert(instruction, new InsnNode(ATHROW));
        code.set(instruction, new InsnNode(ACONST_NULL));
      }
    }
  }

  private void translate(AbstractInsnNode instruction, Frame<BasicValue> before)
      throws UntranslatableException, AnalyzerException {
    String refusal = Refusals.reason(instruction);
    if (refusal != null) {
      throw new UntranslatableException(method.place(instruction), refusal);
    }
    int opcode = instruction.getOpcode();
    if (opcode < 0) {
      if (instruction instanceof LabelNode node) {
        text.append(label(node)).append(":;\n");
      }
      return;
    }
    var after = new Frame<>(before);
    after.execute(instruction, interpreter);
    List<String> popped = stackFrom(before, after.getStackSize());

    if (opcode == ARETURN) {
      arrays.checkReturn(instruction, before.getStack(before.getStackSize() - 1));
    }
    switch (instruction) {
      case VarInsnNode load when opcode <= ALOAD ->
          line(top(after) + " = " + local(before.getLocal(load.var), load.var));
      case VarInsnNode store ->
          line(local(after.getLocal(store.var), store.var) + " = " + top(before));
      case IincInsnNode increment -> {
        String local = Kind.INT.local(increment.var);
        line(local + " = as_int((uint) " + local + " + (uint) " + increment.incr + ")");
      }
      case IntInsnNode make when opcode == NEWARRAY ->
          line(arrays.make(make, before, top(after), functions));
      case FieldInsnNode field -> field(field, before, after);
      case IntInsnNode push -> line(top(after) + " = " + push.operand);
      case LdcInsnNode push -> line(top(after) + " = " + Operators.literal((Number) push.cst));
      case JumpInsnNode jump ->
          jump(Operators.fill(Operators.condition(opcode), popped), jump.label);
      case LookupSwitchInsnNode cases -> select(top(before), cases.keys, cases.labels, cases.dflt);
      case TableSwitchInsnNode cases -> {
        List<Integer> keys = IntStream.rangeClosed(cases.min, cases.max).boxed().toList();
        select(top(before), keys, cases.labels, cases.dflt);
      }
      case MethodInsnNode call -> call(call, before, after);
      default -> plain(opcode, before, after, popped);
    }
  }

  private void plain(
      int opcode, Frame<BasicValue> before, Frame<BasicValue> after, List<String> popped) {
    switch (opcode) {
      case NOP, POP, POP2 -> {}
      case DUP -> duplicate(before, 1, 0);
      case DUP_X1, SWAP -> duplicate(before, 1, 1); // A swap is that and a pop.
      case DUP_X2 -> duplicate(before, 1, 2);
      case DUP2 -> duplicate(before, 2, 0);
      case DUP2_X1 -> duplicate(before, 2, 1);
      case DUP2_X2 -> duplicate(before, 2, 2);
      case RETURN -> line("return 0");
      case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN -> line("return " + top(before));
      case ATHROW -> line("goto thrown");
      case IASTORE, LASTORE, FASTORE, DASTORE, BASTORE, CASTORE, SASTORE -> {
        written.addAll(Origins.of(before.getStack(after.getStackSize())));
        guard(opcode, popped);
        line(Operators.fill("STORE(" + Operators.elementType(opcode) + ", $0, $1, $2)", popped));
      }
      default -> {
        String template =
            Objects.requireNonNullElseGet(
                Operators.value(opcode), () -> Objects.requireNonNull(Operators.constant(opcode)));
        List<String> operands = stackFrom(before, after.getStackSize() - 1);
        if (opcode == FDIV) {
          functions.need(Need.EXACT_FLOAT_DIVISION);
        }
        guard(opcode, operands);
        line(top(after) + " = " + Operators.fill(template, operands));
      }
    }
  }

  private void field(FieldInsnNode use, Frame<BasicValue> before, Frame<BasicValue> after)
      throws UntranslatableException {
    String slot = functions.slots().of(use, method.place(use));
    boolean stores = use.getOpcode() == PUTFIELD;
    List<String> operands = stackFrom(before, after.getStackSize() - (stores ? 0 : 1));
    if (stores) {
      written.addAll(Origins.of(before.getStack(after.getStackSize())));
    }
    guard(use.getOpcode(), operands);
    line(Operators.fill(stores ? slot + " = $1" : top(after) + " = " + slot, operands));
  }

  private void guard(int opcode, List<String> operands) {
    String fault = Operators.fault(opcode);
    if (fault != null) {
      line("if (" + Operators.fill(fault, operands) + ") goto thrown");
    }
  }

  private void call(MethodInsnNode call, Frame<BasicValue> before, Frame<BasicValue> after)
      throws UntranslatableException {
    Function callee = functions.get(call, method.place(call));
    int receivers = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    int first = before.getStackSize() - Type.getArgumentCount(call.desc) - receivers;
    for (int operand : callee.writes()) {
      written.addAll(
          operand == Kernel.STATICS
              ? Set.of(operand)
              : Origins.of(before.getStack(first + operand)));
    }
    List<String> arguments = stackFrom(before, first);
    guard(call.getOpcode(), arguments);
    arguments.addFirst("fault, heap");
    String result = after.getStackSize() > first ? top(after) + " = " : "";
    line(result + callee.name() + "(" + String.join(", ", arguments) + ")");
    line("if (*fault) goto thrown");
  }

  private void select(String key, List<Integer> keys, List<LabelNode> labels, LabelNode otherwise) {
    for (int i = 0; i < keys.size(); i++) {
      jump(key + " == " + Operators.literal(keys.get(i)), labels.get(i));
    }
    line("goto " + label(otherwise));
  }

  private void jump(String condition, LabelNode target) {
    line("if (" + condition + ") goto " + label(target));
  }

  /** Copies the stack's top {@code words} to below the {@code skipped} words under them. */
  private void duplicate(Frame<BasicValue> frame, int words, int skipped) {
    int end = frame.getStackSize();
    int first = below(frame, end, words);
    int base = below(frame, first, skipped);
    for (int i = end - 1; i >= base; i--) {
      line(stack(frame.getStack(i), i + end - first) + " = " + stack(frame.getStack(i), i));
    }
    for (int i = 0; i < end - first; i++) {
      BasicValue value = frame.getStack(first + i);
      line(stack(value, base + i) + " = " + stack(value, end + i));
    }
  }

  private static int below(Frame<BasicValue> frame, int position, int words) {
    return words <= 0
        ? position
        : below(frame, position - 1, words - frame.getStack(position - 1).getSize());
  }

  private List<String> stackFrom(Frame<BasicValue> frame, int first) {
    List<String> names = new ArrayList<>();
    for (int i = first; i < frame.getStackSize(); i++) {
      names.add(stack(frame.getStack(i), i));
    }
    return names;
  }

  private String top(Frame<BasicValue> frame) {
    return stackFrom(frame, frame.getStackSize() - 1).getFirst();
  }

  private String stack(BasicValue value, int position) {
    Kind kind = Kind.of(value.getType());
    variables.put(kind.stack(position), kind);
    return kind.stack(position);
  }

  private String local(BasicValue value, int index) {
    Kind kind = Kind.of(value.getType());
    variables.put(kind.local(index), kind);
    return kind.local(index);
  }

  private String label(LabelNode node) {
    return "at" + code.indexOf(node);
  }

  private void line(String statement) {
    text.append("  ").append(statement).append(";\n");
  }
}
