package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.behest.Data;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.Effect.Writes;
import dev.behest.codegen.effects.Guard.Kind;
import dev.behest.codegen.effects.Guard.Reads;
import dev.behest.codegen.files.FileCalls;
import dev.behest.hook.Access;
import dev.behest.hook.Procedure.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * Finds the guard of each instruction of one method.
 *
 * <p>A write is invisible if its target is fresh. A fresh object can only escape through an
 * instruction that is not invisible and is given something near one. Such an instruction makes all
 * objects stale, so there is no tracking of aliases. So does entering a try block, whose handler
 * can reach what was made before.
 */
final class MethodEffects {
  private static final String DATA = Type.getInternalName(Data.class);

  private final Effects effects;
  private final Procedures procedures;
  private final String owner;
  private final MethodNode method;
  private final ControlFlow flow;
  private final Guard[] guards;

  /** While summing up: what is on trial, which a call of the method to itself is given. */
  private @Nullable Writes assumed;

  private boolean disproved;
  private final Set<String> statics = new TreeSet<>();

  MethodEffects(
      Effects effects, Procedures procedures, String owner, MethodNode method, ControlFlow flow) {
    this.effects = effects;
    this.procedures = procedures;
    this.owner = owner;
    this.method = method;
    this.flow = flow;
    this.guards = new Guard[method.instructions.size()];
  }

  List<Guard> guards() throws AnalyzerException {
    Arrays.fill(guards, Guard.NONE);
    new Analyzer<>(new Origin.Tracker()) {
      @Override
      protected Frame<Origin> newFrame(int locals, int stack) {
        return new State(locals, stack);
      }

      @Override
      protected Frame<Origin> newFrame(Frame<? extends Origin> frame) {
        return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
      }

      @Override
      protected void init(String owner, MethodNode method) {
        if (assumed == Writes.FIRST) {
          getFrames()[0].setLocal(0, Origin.made(null));
        }
      }
    }.analyze(owner, method);
    return List.of(guards);
  }

  /** The least effect that covers all that the method does. */
  Effect summary() throws AnalyzerException {
    Type[] parameters = Type.getArgumentTypes(method.desc);
    boolean firstIsObject =
        (method.access & ACC_STATIC) == 0 || (parameters.length > 0 && isReference(parameters[0]));
    for (Writes writes :
        firstIsObject ? List.of(Writes.NOTHING, Writes.FIRST) : List.of(Writes.NOTHING)) {
      assumed = writes;
      disproved = false;
      List<Guard> all = guards();
      if (!disproved) {
        boolean reads = all.stream().anyMatch(guard -> guard.reads() != Reads.NOTHING);
        Set<String> initializes = new TreeSet<>();
        all.forEach(guard -> initializes.addAll(guard.initializes()));
        return new Effect(writes, reads ? Reads.REACHABLE : Reads.NOTHING, statics, initializes);
      }
    }
    return Effect.ANYTHING;
  }

  private Guard guardOf(AbstractInsnNode insn, Origins before) {
    Access access = Accesses.of(insn);
    if (insn instanceof MethodInsnNode call) {
      return guardOfCall(call, access, before);
    } else if (insn instanceof InvokeDynamicInsnNode call) {
      return JdkEffects.isHarmless(call) ? Guard.NONE : Guard.SETTLE;
    } else if (access == Access.STORE) {
      return before.below(2).fresh() ? lookingInto(before.below(2)) : Guard.of(Kind.CHECKED);
    } else if (access == Access.ELEMENT) {
      return lookingInto(before.below(1));
    }
    return switch (insn.getOpcode()) {
      case PUTSTATIC, MONITORENTER -> Guard.SETTLE;
      case PUTFIELD -> before.below(1).fresh() ? Guard.NONE : Guard.SETTLE;
      case GETFIELD ->
          effects.isFinal((FieldInsnNode) insn) || before.below(0).fresh()
              ? Guard.NONE
              : Guard.of(Kind.INVISIBLE, Reads.OPERANDS);
      case GETSTATIC -> {
        FieldInsnNode field = (FieldInsnNode) insn;
        if (isReference(Type.getType(field.desc)) && !Classes.isJdk(field.owner)) {
          statics.add(effects.declarer(field) + "." + field.name);
        }
        yield Guard.initializing(effects.initializers(effects.declarer(field), owner));
      }
      case NEW -> Guard.initializing(effects.initializers(((TypeInsnNode) insn).desc, owner));
      default -> Guard.NONE;
    };
  }

  /**
   * What a callee made itself has no changes pending. Its first operand, though fresh, may have.
   */
  private Guard lookingInto(Origin array) {
    return assumed == Writes.NOTHING && array.fresh()
        ? Guard.NONE
        : Guard.of(Kind.INVISIBLE, Reads.OPERANDS);
  }

  private Guard guardOfCall(MethodInsnNode call, @Nullable Access access, Origins before) {
    boolean isStatic = call.getOpcode() == INVOKESTATIC;
    Set<String> initializes =
        new TreeSet<>(isStatic ? effects.initializers(call.owner, owner) : Set.of());
    Procedures.Callable ordered =
        procedures.orderedBy(call.getOpcode(), call.owner, call.name, call.desc);
    if (ordered != null) {
      DeclaredProcedure procedure = ordered.procedure();
      // An order looks for its own method's changes as it captures, but not for a caller's.
      boolean reads =
          assumed != null && procedure.operands().stream().anyMatch(MethodEffects::isReference);
      // Nor for a file that a caller's order is writing.
      boolean mayReadWritten = reads && procedures.anyWritesFiles();
      return new Guard(
          procedure.modes().stream().allMatch(Mode.IN::equals) && !mayReadWritten
              ? Kind.INVISIBLE
              : Kind.EXEMPT,
          reads ? Reads.REACHABLE : Reads.NOTHING,
          Set.of(),
          initializes);
    }
    if (Instructions.reportsProgress(call)) {
      return Guard.NONE;
    } else if (call.owner.equals(DATA)) {
      return switch (call.name) {
        case "of", "empty" -> Guard.NONE;
        case "get" -> Guard.of(Kind.INVISIBLE, Reads.OPERANDS);
        case "set" -> Guard.of(Kind.EXEMPT, Reads.OPERANDS);
        default -> Guard.SETTLE;
      };
    }
    int last = Type.getArgumentCount(call.desc) - (isStatic ? 1 : 0);
    Effect effect = effectOf(call, isStatic ? null : before.below(last).exactClass());
    boolean invisible =
        switch (effect.writes()) {
          case NOTHING -> true;
          // An object cannot escape before it has been constructed.
          case FIRST -> call.name.equals("<init>") || before.below(last).fresh();
          case THIRD -> before.below(last - 2).fresh();
          case ANYTHING -> false;
        };
    if (invisible) {
      statics.addAll(effect.statics());
      initializes.addAll(effect.initializes());
      Set<String> read = effect.reads() == Reads.NOTHING ? Set.of() : effect.statics();
      return new Guard(Kind.INVISIBLE, effect.reads(), read, initializes);
    }
    Reads checked = JdkEffects.harmlessAfterCheck(call);
    if (checked != null) {
      return Guard.of(Kind.CHECKED, checked);
    }
    // Moving an iterator on is a write, which only the method that asked for it may hide.
    boolean checkable = access != null && (!call.name.equals("next") || before.below(0).fresh());
    return checkable ? Guard.of(Kind.CHECKED) : Guard.SETTLE;
  }

  private Effect effectOf(MethodInsnNode call, @Nullable String exactClass) {
    if (FileCalls.onlyNames(call)) {
      return Effect.of(Writes.NOTHING, call.desc.contains("[") ? Reads.OPERANDS : Reads.NOTHING);
    } else if (call.owner.startsWith("[")) {
      return call.name.equals("clone")
          ? Effect.of(Writes.NOTHING, Reads.OPERANDS)
          : Effect.ANYTHING;
    }
    Member target = disproved ? null : effects.target(call, exactClass);
    if (target == null) {
      return Effect.ANYTHING;
    }
    // What the method reads itself is counted where it does so.
    return assumed != null && target.method().equals(method)
        ? Effect.of(assumed, Reads.NOTHING)
        : effects.of(target);
  }

  private static boolean isReference(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  private final class State extends Origins {
    private boolean poppedIterator;
    private boolean poppedFresh;

    State(int locals, int stack) {
      super(locals, stack);
    }

    @Override
    public Origin pop() {
      Origin origin = super.pop();
      poppedIterator |= origin.iterator();
      poppedFresh |= origin.nearFresh();
      return origin;
    }

    @Override
    public void execute(AbstractInsnNode insn, Interpreter<Origin> interpreter)
        throws AnalyzerException {
      int index = method.instructions.indexOf(insn);
      // A method's own handlers matter to its own orders, and not to what its callers can see.
      boolean mindHandlers = assumed == null;
      if (mindHandlers && flow.entersTry(index)) {
        escapeAll();
      }
      Guard guard =
          mindHandlers && flow.writesLocalOfHandler(index) ? Guard.SETTLE : guardOf(insn, this);
      // An instruction may be visited again with less known, and the last visit decides.
      guards[index] = guard;
      disproved |= assumed != null && guard.kind() != Kind.INVISIBLE;
      // What a constructor is given is then held by an object that no longer counts as near.
      boolean constructsStale =
          insn instanceof MethodInsnNode call
              && call.name.equals("<init>")
              && !below(Type.getArgumentCount(call.desc)).fresh();
      poppedIterator = false;
      poppedFresh = false;
      super.execute(insn, interpreter);
      boolean keepsIterator =
          Accesses.stepsIterator(insn)
              || (insn.getOpcode() == ASTORE && guard.kind() != Kind.SETTLE);
      if (poppedIterator && !keepsIterator) {
        escapeAll();
      } else if (poppedFresh && (constructsStale || mayLeak(insn, guard))) {
        escapeAllButIterators();
      }
    }

    private boolean mayLeak(AbstractInsnNode insn, Guard guard) {
      boolean storesPrimitive =
          guard.kind() == Kind.CHECKED
              && Accesses.of(insn) == Access.STORE
              && insn.getOpcode() != AASTORE;
      return guard.kind() != Kind.INVISIBLE && !storesPrimitive;
    }
  }
}
