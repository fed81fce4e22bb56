package dev.behest.codegen.weave;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Pipelines;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.Procedures;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Weaves the classes of one job. A method that neither makes an order nor leads to one in a loop,
 * and has no {@link Series}, keeps its own instructions.
 */
public final class Weaver {
  /** The tag of the constants that name a member. */
  private static final int NAME_AND_TYPE = 12;

  private final JobCode code;
  private final Classes classes;
  private final Procedures procedures;
  private final Quiet quiet;
  private final Consumer<String> notes;

  /** {@code notes} hears of each method that had to be left with plain calls. */
  public Weaver(JobCode code, Consumer<String> notes) {
    this.code = code;
    this.classes = code.classes();
    this.procedures = code.procedures();
    this.quiet = new Quiet(code);
    this.notes = notes;
  }

  public byte[] weave(byte[] original) {
    ClassReader reader = new ClassReader(original);
    boolean isOwn = code.own().contains(reader.getClassName());
    ClassNode type = isOwn || namesProcedure(reader) ? classes.find(reader.getClassName()) : null;
    References references = type == null ? null : new References(type, code);
    Set<String> callers = new HashSet<>();
    if (type != null && references != null) {
      reader = references.addTo(reader);
      Stream.concat(type.methods.stream(), references.methods().stream())
          .filter(method -> (type.version & 0xFFFF) >= Opcodes.V1_7)
          .filter(
              method -> needsWeaving(method) || Series.of(code, quiet, type.name, method) != null)
          .forEach(method -> callers.add(method.name + method.desc));
    }
    // A method that grows too long first loses its lookouts and checkpoints, and then its orders.
    Set<String> tooLong = new HashSet<>();
    while (true) {
      try {
        ClassReader woven =
            callers.isEmpty() ? reader : new ClassReader(weaveCalls(reader, callers, tooLong));
        ClassWriter writer = new ClassWriter(woven, 0);
        ClassVisitor hooks = new Bridges(new JdkRedirects(writer, references), procedures);
        woven.accept(isOwn ? new CheckpointWeaver(hooks, tooLong) : hooks, 0);
        return writer.toByteArray();
      } catch (MethodTooLargeException e) {
        String method = e.getMethodName() + e.getDescriptor();
        if (tooLong.add(method)) {
          continue;
        } else if (!callers.remove(method)) {
          throw e;
        }
        notePlain(e.getClassName(), e.getMethodName(), "it is too long");
      }
    }
  }

  /** Spares a library's class being parsed, as next to none does. */
  private boolean namesProcedure(ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0
          && reader.readByte(offset - 1) == NAME_AND_TYPE
          && procedures.hasName(reader.readUTF8(offset, buffer))) {
        return true;
      }
    }
    return false;
  }

  private boolean needsWeaving(MethodNode method) {
    boolean repeats = false;
    boolean makesOrder = false;
    for (AbstractInsnNode insn : method.instructions.toArray()) {
      makesOrder |= insn instanceof MethodInsnNode call && code.orderedBy(call) != null;
      repeats |=
          insn instanceof JumpInsnNode jump
              ? method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump)
              : Instructions.lambdaBody(insn) != null
                  || (insn instanceof MethodInsnNode call && Pipelines.isStream(call.owner));
    }
    return !method.name.equals("<clinit>")
        && (makesOrder || (repeats && code.leadsToOrder(method)));
  }

  private byte[] weaveCalls(ClassReader reader, Set<String> callers, Set<String> tooLong) {
    // Given the reader, the writer copies the methods that are passed straight through.
    ClassWriter writer =
        new ClassWriter(reader, ClassWriter.COMPUTE_FRAMES) {
          @Override
          protected String getCommonSuperClass(String first, String second) {
            return classes.commonSuperclass(first, second);
          }
        };
    reader.accept(
        new CallWeaver(writer, reader.getClassName(), callers, tooLong), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  private void notePlain(String owner, String method, String reason) {
    notes.accept(
        "The calls in %s.%s run serially, because %s."
            .formatted(owner.replace('/', '.'), method, reason));
  }

  private final class CallWeaver extends ClassVisitor {
    private final String owner;
    private final Set<String> callers;
    private final Set<String> tooLong;
    private String file = "";

    CallWeaver(ClassVisitor next, String owner, Set<String> callers, Set<String> tooLong) {
      super(Opcodes.ASM9, next);
      this.owner = owner;
      this.callers = callers;
      this.tooLong = tooLong;
    }

    @Override
    public void visit(
        int version, int access, String name, String generic, String parent, String[] interfaces) {
      // Call sites are dynamic constants, which came with Java 11.
      int raised = (version & 0xFFFF) < Opcodes.V11 ? Opcodes.V11 : version;
      super.visit(raised, access, name, generic, parent, interfaces);
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {
      file = source == null ? "" : source;
      super.visitSource(source, debug);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String generic, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, generic, exceptions);
      if (!callers.contains(name + descriptor)) {
        return next;
      }
      return new MethodNode(Opcodes.ASM9, access, name, descriptor, generic, exceptions) {
        @Override
        public void visitEnd() {
          try {
            Series series = Series.of(code, quiet, owner, this);
            if (needsWeaving(this)) {
              weaveMethod(this);
            }
            if (series != null) {
              series.weave();
            }
            accept(next);
          } catch (LimitExceededException e) {
            throw new MethodTooLargeException(owner, name, desc, instructions.size());
          }
        }
      };
    }

    private void weaveMethod(MethodNode method) {
      try {
        MethodPlan plan = new MethodPlan(owner, method, procedures, code.effects());
        if (plan.awaitedTypes().allMatch(type -> classes.isAccessible(type, owner))) {
          boolean looksAhead =
              code.own().contains(owner) && !tooLong.contains(method.name + method.desc);
          new MethodWeaver(
                  file, method, plan, looksAhead ? new Lookouts(code, owner, method, plan) : null)
              .weave();
        } else {
          notePlain(owner, method.name, "it uses a result of a class that it cannot name");
        }
      } catch (AnalyzerException e) {
        notePlain(owner, method.name, "its bytecode could not be followed: " + e.getMessage());
      }
    }
  }
}
