package dev.behest.codegen.ahead;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;

import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.effects.SizedInterpreter;
import dev.behest.hook.Procedure.Mode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Finds, for {@code explain}, what a call's arguments need that a scout cannot know. It goes by the
 * names of variables and fields, so it can be wrong either way; the scout itself is exact.
 */
public final class Dependencies {
  /**
   * One thing that an argument needs.
   *
   * @param source what is called
   * @param isResult whether that makes an order, rather than reading input
   * @param variable the variable or field that carries it, if any
   * @param line where that is set
   * @param isElement whether it is only one element of that, which may well be ready
   */
  public record Dependency(
      String source, boolean isResult, @Nullable String variable, int line, boolean isElement) {}

  /**
   * One local or stack entry.
   *
   * @param holder the variable or field that it was reached from
   * @param producer the call whose very result it is, or -1
   */
  private record Need(int size, @Nullable Dependency needs, @Nullable String holder, int producer)
      implements Value {
    @Override
    public int getSize() {
      return size;
    }
  }

  private static final Set<String> INPUTS =
      Set.of(
          "java/util/Scanner",
          "java/util/concurrent/ThreadLocalRandom",
          "java/security/SecureRandom");

  private final JobCode code;
  private final MethodNode method;
  private final Span loop;
  private final Map<String, Dependency> changed = new HashMap<>();
  private final Set<String> assigned = new HashSet<>();
  private final Map<Integer, Dependency> ofCalls = new HashMap<>();

  public Dependencies(JobCode code, String owner, MethodNode method, Span loop)
      throws AnalyzerException {
    this.code = code;
    this.method = method;
    this.loop = loop;
    for (int i = loop.first(); i <= loop.last(); i++) {
      int local = ControlFlow.stored(method.instructions.get(i));
      if (local >= 0) {
        assigned.add(nameOf(local, i));
      }
    }
    for (int known = -1; known != changed.size(); ) {
      known = changed.size();
      new Analyzer<>(new Tracker()).analyze(owner, method);
    }
  }

  public @Nullable Dependency of(int call) {
    return ofCalls.get(call);
  }

  private String nameOf(int local, int index) {
    for (LocalVariableNode variable :
        Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
      if (variable.index == local
          && index + 1 >= method.instructions.indexOf(variable.start)
          && index < method.instructions.indexOf(variable.end)) {
        return variable.name;
      }
    }
    return "variable " + local;
  }

  private static boolean isInput(MethodInsnNode call) {
    return INPUTS.contains(call.owner)
        || (call.owner.matches("java/io/\\w*(Reader|InputStream)") && !call.name.equals("<init>"))
        || (call.owner.equals("java/lang/Math") && call.name.equals("random"))
        || Instructions.readsClock(call);
  }

  private final class Tracker extends SizedInterpreter<Need> {
    @Override
    protected Need unknown(int size) {
      return new Need(size, null, null, -1);
    }

    @Override
    public Need copyOperation(AbstractInsnNode insn, Need value) {
      int index = method.instructions.indexOf(insn);
      if (ControlFlow.stored(insn) >= 0 && !loop.contains(index)) {
        // What an outer loop sets is known by the time this one starts.
        return unknown(value.size);
      } else if (ControlFlow.loaded(insn) >= 0) {
        String name = nameOf(ControlFlow.loaded(insn), index);
        return new Need(
            value.size,
            value.needs != null ? value.needs : changed.get(name),
            name,
            value.producer);
      } else if (ControlFlow.stored(insn) >= 0 && value.needs != null) {
        Dependency needs = carriedBy(nameOf(ControlFlow.stored(insn), index), value.needs, insn);
        return new Need(value.size, needs, null, value.producer);
      }
      return value;
    }

    @Override
    public Need ternaryOperation(AbstractInsnNode insn, Need array, Need index, Need value) {
      change(array.holder, value.needs, insn);
      return unknown(1);
    }

    @Override
    protected Need result(AbstractInsnNode insn, List<? extends Need> operands, int size) {
      Dependency needs =
          operands.stream().map(Need::needs).filter(Objects::nonNull).findFirst().orElse(null);
      if (insn instanceof MethodInsnNode call && loop.contains(method.instructions.indexOf(insn))) {
        return ofCall(call, operands, needs, size);
      } else if (insn instanceof FieldInsnNode field) {
        if (insn.getOpcode() == PUTFIELD || insn.getOpcode() == PUTSTATIC) {
          change(field.name, operands.getLast().needs(), insn);
        } else if (insn.getOpcode() == GETFIELD || insn.getOpcode() == GETSTATIC) {
          return new Need(size, needs != null ? needs : changed.get(field.name), field.name, -1);
        }
      }
      if (insn.getOpcode() == CHECKCAST) {
        return operands.getFirst();
      }
      boolean indexes = insn.getOpcode() >= IALOAD && insn.getOpcode() <= SALOAD;
      return new Need(
          size,
          indexes ? elementOf(needs) : needs,
          insn.getOpcode() == AALOAD ? operands.getFirst().holder() : null,
          -1);
    }

    private Need ofCall(
        MethodInsnNode call, List<? extends Need> operands, @Nullable Dependency needs, int size) {
      int index = method.instructions.indexOf(call);
      boolean orders = code.leadsToOrder(call);
      Dependency own =
          new Dependency(Instructions.nameOf(call), orders, null, Instructions.lineOf(call), false);
      if (!orders) {
        if (call.getOpcode() != INVOKESTATIC
            && operands.size() > 1
            && !call.owner.endsWith("Iterator")) {
          change(operands.getFirst().holder(), needs, call);
        }
        return new Need(
            size,
            isInput(call) ? own : call.name.equals("get") ? elementOf(needs) : needs,
            null,
            -1);
      }
      Procedures.Callable callable = code.orderedBy(call);
      for (int i = 0; i < operands.size(); i++) {
        Need operand = operands.get(i);
        // A result that goes straight into a later call of the same turn is guessed along with it.
        if (operand.needs != null && (operand.producer < 0 || operand.producer >= index)) {
          ofCalls.putIfAbsent(index, operand.needs);
        }
        if (callable != null && callable.procedure().modes().get(i) != Mode.IN) {
          change(operand.holder, own, call);
        }
      }
      return new Need(size, own, null, index);
    }

    /** A variable that the loop assigns is taken to name another object on each turn. */
    private void change(@Nullable String holder, @Nullable Dependency needs, AbstractInsnNode at) {
      if (holder != null
          && needs != null
          && !assigned.contains(holder)
          && loop.contains(method.instructions.indexOf(at))) {
        changed.putIfAbsent(holder, carriedBy(holder, needs, at));
      }
    }

    private Dependency carriedBy(String variable, Dependency needs, AbstractInsnNode at) {
      return new Dependency(
          needs.source, needs.isResult, variable, Instructions.lineOf(at), needs.isElement);
    }

    private static @Nullable Dependency elementOf(@Nullable Dependency needs) {
      return needs == null
          ? null
          : new Dependency(needs.source, needs.isResult, needs.variable, needs.line, true);
    }

    @Override
    public Need merge(Need a, Need b) {
      return new Need(
          Math.min(a.size, b.size),
          a.needs != null ? a.needs : b.needs,
          Objects.equals(a.holder, b.holder) ? a.holder : null,
          a.producer == b.producer ? a.producer : -1);
    }
  }
}
