package dev.behest.codegen.rules;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** What each instruction of one activation does to references. */
final class RefInterpreter extends Interpreter<Refs> {
  static final String ARRAY = "[";

  private static final SourceInterpreter SIZES = new SourceInterpreter();
  private static final SourceValue ANY = new SourceValue(1);

  private final OwnCode code;
  private final Heap heap;
  private final Calls calls;
  private final Activation activation;
  private final Set<AbstractInsnNode> swaps;
  private int parametersMet;

  RefInterpreter(OwnCode code, Heap heap, Calls calls, Activation activation) {
    super(Opcodes.ASM9);
    this.code = code;
    this.heap = heap;
    this.calls = calls;
    this.activation = activation;
    swaps = Swaps.in(activation.member.method().instructions);
  }

  @Override
  public @Nullable Refs newValue(@Nullable Type type) {
    if (type == null) {
      return Refs.NONE;
    }
    return type.getSort() == Type.VOID ? null : Refs.UNKNOWN.as(type);
  }

  @Override
  public Refs newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return activation.arguments.get(parametersMet++).as(type);
  }

  @Override
  public Refs newOperation(AbstractInsnNode insn) {
    if (insn instanceof TypeInsnNode type) {
      return heap.made(activation.enter(insn), type.desc);
    }
    if (insn instanceof FieldInsnNode field) {
      String key = useStatic(field);
      return (key == null ? Refs.UNKNOWN : heap.staticValue(key)).as(Type.getType(field.desc));
    }
    if (insn instanceof LdcInsnNode ldc && ldc.cst instanceof ConstantDynamic constant) {
      return Refs.UNKNOWN.as(Type.getType(constant.getDescriptor()));
    }
    return number(SIZES.newOperation(insn));
  }

  @Override
  public Refs copyOperation(AbstractInsnNode insn, Refs value) {
    return swaps.contains(insn) ? value.or(Refs.of(Ref.SWAPPED)) : value;
  }

  @Override
  public Refs unaryOperation(AbstractInsnNode insn, Refs value) {
    switch (insn.getOpcode()) {
      case Opcodes.GETFIELD -> {
        FieldInsnNode field = (FieldInsnNode) insn;
        Type type = Type.getType(field.desc);
        Refs loaded = heap.load(value, field.name).as(type);
        if (!isTransient(field)) {
          return loaded;
        }
        heap.escape(loaded); // A readObject may have filled it, with objects of any class.
        return loaded.or(Refs.UNKNOWN).as(type);
      }
      case Opcodes.CHECKCAST -> {
        return value.as(Type.getObjectType(((TypeInsnNode) insn).desc));
      }
      case Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> {
        return heap.made(activation.enter(insn), ARRAY);
      }
      case Opcodes.PUTSTATIC -> {
        useStatic((FieldInsnNode) insn);
        heap.escape(value);
      }
      // A shared copy would share its lock.
      case Opcodes.ATHROW, Opcodes.MONITORENTER -> heap.escape(value);
      default -> {}
    }
    return number(SIZES.unaryOperation(insn, ANY));
  }

  @Override
  public Refs binaryOperation(AbstractInsnNode insn, Refs first, Refs second) {
    if (insn.getOpcode() == Opcodes.AALOAD) {
      return heap.load(first, Heap.ELEMENTS);
    }
    if (insn instanceof FieldInsnNode field) {
      heap.store(first, field.name, second);
      if (!isTransient(field)) {
        activation.enter(insn).write(first, Site.How.CHANGES);
      }
    }
    return number(SIZES.binaryOperation(insn, ANY, ANY));
  }

  @Override
  public Refs ternaryOperation(AbstractInsnNode insn, Refs array, Refs index, Refs value) {
    heap.store(array, Heap.ELEMENTS, value);
    activation.enter(insn).write(array, Site.How.CHANGES);
    return Refs.NONE;
  }

  @Override
  public Refs naryOperation(AbstractInsnNode insn, List<? extends Refs> values) {
    Site site = activation.enter(insn);
    List<Refs> operands = List.copyOf(values);
    if (insn instanceof MethodInsnNode method) {
      Call call = new Call(insn.getOpcode(), method.owner, method.name, method.desc, operands);
      return calls.call(site, call).as(Type.getReturnType(method.desc));
    }
    if (insn instanceof InvokeDynamicInsnNode dynamic) {
      return calls.callbacks.link(site, dynamic, operands).as(Type.getReturnType(dynamic.desc));
    }
    Refs rows = heap.made(site, ARRAY);
    heap.store(rows, Heap.ELEMENTS, rows);
    return rows;
  }

  @Override
  public void returnOperation(AbstractInsnNode insn, Refs value, Refs expected) {
    activation.result = activation.result.or(value);
  }

  @Override
  public Refs merge(Refs first, Refs second) {
    return first.getSize() == second.getSize()
        ? first.or(second)
        : first.getSize() == 1 ? first : second;
  }

  /** Returns the field's key, or null if the rule has nothing to say about it. */
  private @Nullable String useStatic(FieldInsnNode insn) {
    OwnCode.Field field = code.field(insn.owner, insn.name);
    if (field == null || FreeStatics.include(field)) {
      return null;
    }
    String key = field.key();
    activation.enter(insn).staticField = key;
    return key;
  }

  /** Such a field does not travel, so what it holds is the order's own. */
  private boolean isTransient(FieldInsnNode insn) {
    OwnCode.Field field = code.field(insn.owner, insn.name);
    return field != null && (field.node().access & Opcodes.ACC_TRANSIENT) != 0;
  }

  private static Refs number(SourceValue sized) {
    return sized.size == 2 ? Refs.WIDE : Refs.NONE;
  }
}
