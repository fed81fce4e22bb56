package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.ClassFiles.Method;
import dev.behest.codegen.kernel.Functions.Body;
import dev.behest.codegen.kernel.Functions.Function;
import dev.behest.codegen.kernel.Kernel.Need;
import dev.behest.codegen.kernel.Statement.Jump;
import dev.behest.codegen.kernel.Statement.Label;
import dev.behest.codegen.kernel.Statement.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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
  private final Set<Route> written = new HashSet<>();
  private final List<Statement> statements = new ArrayList<>();
  private final Set<Label> targets = new HashSet<>();

  MethodBody(Method method, ClassFiles classes, Functions functions) {
    this.method = method;
    this.code = method.node().instructions;
    this.classes = classes;
    this.functions = functions;
    this.interpreter = new Origins(code);
    this.arrays = new LocalArrays(method);
  }

  /** {@code hostChecks} is null unless this is the lambda's own method. */
  Body translate(@Nullable HostChecks hostChecks) throws UntranslatableException {
    if (!method.node().tryCatchBlocks.isEmpty()) {
      AbstractInsnNode start = method.node().tryCatchBlocks.getFirst().start;
      while (start.getOpcode() < 0) {
        start = start.getNext();
      }
      throw new UntranslatableException(method.place(start), "has a try or synchronized block");
    }
    throwAtOnce();
    inlineGetters();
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
    statements.removeIf(each -> each instanceof Label label && !targets.contains(label));
    statements.add(new Label(Statement.THROWN));
    line("*fault = 1");
    line("return " + Kind.of(Type.getReturnType(method.node().desc)).zero());

    List<Functions.Parameter> parameters =
        Functions.parameters(method.node().desc, (method.node().access & ACC_STATIC) != 0);
    if (hostChecks != null) {
      hostChecks.takeFrom(statements, parameters, functions.writesFields());
    }
    parameters.forEach(parameter -> variables.remove(parameter.name()));
    var declarations = new StringBuilder(arrays.declarations());
    variables.forEach(
        (name, kind) -> declarations.append("  " + functions.declare(kind) + " " + name + ";\n"));
    return new Body(
        declarations + CountedLoop.write(statements, functions.writesFields()), written);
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

  /** So that {@link Origins} and {@link CountedLoop} see through them. */
  private void inlineGetters() {
    for (AbstractInsnNode instruction : code.toArray()) {
      List<AbstractInsnNode> reads =
          instruction instanceof MethodInsnNode call ? classes.readsOfGetter(call) : List.of();
      reads.forEach(read -> code.insertBefore(instruction, read.clone(Map.of())));
      if (!reads.isEmpty()) {
        code.remove(instruction);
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
        statements.add(new Label(label(node)));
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
          copy(top(after), local(before.getLocal(load.var), load.var));
      case VarInsnNode store -> copy(local(after.getLocal(store.var), store.var), top(before));
      case IincInsnNode increment -> {
        String local = Kind.INT.local(increment.var);
        step(
            IINC,
            local,
            Objects.requireNonNull(Operators.value(IADD)),
            List.of(local, String.valueOf(increment.incr)));
      }
      case IntInsnNode make when opcode == NEWARRAY ->
          step(opcode, top(after), arrays.make(make, before, top(after), functions), List.of());
      case FieldInsnNode field -> field(field, before, after);
      case IntInsnNode push -> constant(top(after), push.operand);
      case LdcInsnNode push -> constant(top(after), (Number) push.cst);
      case JumpInsnNode jump -> jump(opcode, popped, jump.label);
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
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
          constant(top(after), opcode - ICONST_0);
      case DUP -> duplicate(before, 1, 0);
      case DUP_X1, SWAP -> duplicate(before, 1, 1); // A swap is that and a pop.
      case DUP_X2 -> duplicate(before, 1, 2);
      case DUP2 -> duplicate(before, 2, 0);
      case DUP2_X1 -> duplicate(before, 2, 1);
      case DUP2_X2 -> duplicate(before, 2, 2);
      case RETURN -> line("return 0");
      case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN -> line("return " + top(before));
      case ATHROW -> line("goto " + Statement.THROWN);
      case IASTORE, LASTORE, FASTORE, DASTORE, BASTORE, CASTORE, SASTORE -> {
        written.addAll(Origins.of(before.getStack(after.getStackSize())));
        step(opcode, null, "STORE(" + Operators.elementType(opcode) + ", $0, $1, $2)", popped);
      }
      default -> {
        if (opcode == FDIV) {
          functions.need(Need.EXACT_FLOAT_DIVISION);
        }
        String template = Operators.value(opcode);
        if (template == null) {
          step(LDC, top(after), Objects.requireNonNull(Operators.constant(opcode)), List.of());
        } else {
          step(opcode, top(after), template, stackFrom(before, after.getStackSize() - 1));
        }
      }
    }
  }

  private void field(FieldInsnNode use, Frame<BasicValue> before, Frame<BasicValue> after)
      throws UntranslatableException {
    boolean stores = use.getOpcode() == PUTFIELD;
    List<String> operands = stackFrom(before, after.getStackSize() - (stores ? 0 : 1));
    operands.add(
        use.getOpcode() == GETSTATIC ? 0 : 1,
        String.valueOf(functions.slots().of(use, method.place(use))));
    if (stores) {
      functions.noteFieldWrite();
      written.addAll(Origins.of(before.getStack(after.getStackSize())));
    }
    step(use.getOpcode(), stores ? null : top(after), HeapSlots.template(use), operands);
  }

  private void call(MethodInsnNode call, Frame<BasicValue> before, Frame<BasicValue> after)
      throws UntranslatableException {
    Function callee = functions.get(call, method.place(call));
    int receivers = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    int first = before.getStackSize() - Type.getArgumentCount(call.desc) - receivers;
    for (Route route : callee.writes()) {
      if (route.root() == Route.STATICS) {
        written.add(route);
      } else {
        Origins.of(before.getStack(first + route.root()))
            .forEach(start -> written.add(start.then(route)));
      }
    }
    List<String> arguments = stackFrom(before, first);
    String list = arguments.stream().map(argument -> ", " + argument).collect(Collectors.joining());
    step(
        call.getOpcode(),
        after.getStackSize() > first ? top(after) : null,
        callee.name() + "(fault, heap, statics" + list + ")",
        arguments);
    line("if (*fault) goto " + Statement.THROWN);
  }

  private void select(String key, List<Integer> keys, List<LabelNode> labels, LabelNode otherwise) {
    for (int i = 0; i < keys.size(); i++) {
      jump(IF_ICMPEQ, List.of(key, Operators.literal(keys.get(i))), labels.get(i));
    }
    jump(GOTO, List.of(), otherwise);
  }

  private void jump(int opcode, List<String> operands, LabelNode node) {
    Label target = new Label(label(node));
    int head = statements.indexOf(target);
    if (head >= 0) {
      functions.noteLoop();
      if (statements.stream()
          .skip(head)
          .anyMatch(each -> each instanceof Step step && step.mayStore())) {
        statements.add(head + 1, new Step(NOP, null, "STORING_LOOP", List.of()));
      }
    }
    targets.add(target);
    statements.add(new Jump(opcode, operands, target.name()));
  }

  /** Copies the stack's top {@code words} to below the {@code skipped} words under them. */
  private void duplicate(Frame<BasicValue> frame, int words, int skipped) {
    int end = frame.getStackSize();
    int first = below(frame, end, words);
    int base = below(frame, first, skipped);
    for (int i = end - 1; i >= base; i--) {
      copy(stack(frame.getStack(i), i + end - first), stack(frame.getStack(i), i));
    }
    for (int i = 0; i < end - first; i++) {
      BasicValue value = frame.getStack(first + i);
      copy(stack(value, base + i), stack(value, end + i));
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
    step(NOP, null, statement, List.of());
  }

  private void constant(String target, Number value) {
    if (value instanceof Integer) {
      step(LDC, target, "$0", List.of(value.toString()));
    } else {
      step(LDC, target, Operators.literal(value), List.of());
    }
  }

  private void copy(String target, String source) {
    step(NOP, target, "$0", List.of(source));
  }

  private void step(int opcode, @Nullable String target, String template, List<String> operands) {
    statements.add(new Step(opcode, target, template, operands));
  }
}
