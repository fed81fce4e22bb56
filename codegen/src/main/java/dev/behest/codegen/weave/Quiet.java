package dev.behest.codegen.weave;

import dev.behest.Parallel;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.Instructions;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells the code that can run while a P portion is still on a device: it reads no element of an
 * array of primitives, and changes nothing but its locals. Thread safe.
 */
final class Quiet implements Opcodes {
  /** Each outranks those before it. */
  enum Level {
    QUIET,
    /** Quiet, but for calls of {@code Parallel}. */
    PORTION,
    LOUD
  }

  private static final Set<String> MATH = Set.of("java/lang/Math", "java/lang/StrictMath");

  private final JobCode job;
  private final Map<MethodNode, Level> methods = new ConcurrentHashMap<>();

  Quiet(JobCode job) {
    this.job = job;
  }

  boolean hasPortion(String owner, MethodNode method) {
    return Stream.of(method.instructions.toArray())
        .anyMatch(insn -> insn instanceof MethodInsnNode && of(owner, insn) == Level.PORTION);
  }

  /** Of an instruction in the class {@code owner}. */
  Level of(String owner, AbstractInsnNode insn) {
    return of(owner, insn, new HashSet<>());
  }

  private Level of(String owner, AbstractInsnNode insn, Set<MethodNode> callers) {
    if (insn instanceof MethodInsnNode call) {
      return ofCall(owner, call, callers);
    }
    int opcode = insn.getOpcode();
    boolean isQuiet =
        switch (insn) {
          case InvokeDynamicInsnNode _ -> Instructions.lambdaBody(insn) != null;
          case LdcInsnNode constant -> constant.cst instanceof Number;
          case FieldInsnNode field ->
              !job.synchronizes(field)
                  && (opcode == GETFIELD
                      || (opcode == GETSTATIC
                          && isInitialized(job.effects().declarer(field), owner)));
          default ->
              opcode <= ALOAD
                  || (opcode >= ISTORE && opcode <= ASTORE)
                  || (opcode >= POP && opcode <= GOTO)
                  || Set.of(AALOAD, ARRAYLENGTH, IFNULL, IFNONNULL).contains(opcode);
        };
    return isQuiet ? Level.QUIET : Level.LOUD;
  }

  private Level ofCall(String owner, MethodInsnNode call, Set<MethodNode> callers) {
    if (call.owner.equals(Type.getInternalName(Parallel.class))) {
      return Level.PORTION;
    } else if (MATH.contains(call.owner)) {
      return call.name.equals("random") ? Level.LOUD : Level.QUIET;
    }
    Member target =
        job.own().contains(call.owner) && !call.name.startsWith("<")
            ? job.classes().resolve(call.owner, call.name, call.desc)
            : null;
    if (target == null
        || !job.own().contains(target.owner().name)
        || target.is(ACC_NATIVE | ACC_ABSTRACT | ACC_SYNCHRONIZED)
        || job.leadsToOrder(call)) {
      return Level.LOUD;
    }
    boolean isKnown =
        target.is(ACC_STATIC)
            ? isInitialized(target.owner().name, owner)
            : target.is(ACC_PRIVATE | ACC_FINAL) || (target.owner().access & ACC_FINAL) != 0;
    return isKnown ? ofMethod(target, callers) : Level.LOUD;
  }

  private Level ofMethod(Member target, Set<MethodNode> callers) {
    MethodNode method = target.method();
    Level level = methods.get(method);
    if (level != null) {
      return level;
    } else if (!method.tryCatchBlocks.isEmpty() || !callers.add(method)) {
      return Level.LOUD;
    }
    level = Level.QUIET;
    for (AbstractInsnNode insn = method.instructions.getFirst();
        insn != null && level != Level.LOUD;
        insn = insn.getNext()) {
      boolean returns = insn.getOpcode() >= IRETURN && insn.getOpcode() <= RETURN;
      Level next = returns ? Level.QUIET : of(target.owner().name, insn, callers);
      level = next.compareTo(level) > 0 ? next : level;
    }
    methods.put(method, level);
    return level;
  }

  /** Whether code in {@code user} can use the class without running a static initializer. */
  private boolean isInitialized(String type, String user) {
    return type.equals(user)
        || job.classes().supertypes(type).stream()
            .filter(each -> !Classes.isJdk(each.name))
            .noneMatch(Quiet::hasInitializer);
  }

  private static boolean hasInitializer(ClassNode type) {
    return type.methods.stream().anyMatch(method -> method.name.equals("<clinit>"));
  }
}
