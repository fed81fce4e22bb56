package dev.behest.codegen.weave;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.Effects;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Weaves the classes of one job. A method that makes no order keeps its own instructions. */
public final class Weaver {
  private final Classes classes;
  private final Procedures procedures;
  private final Effects effects;
  private final Consumer<String> notes;

  /** {@code notes} hears of each method that had to be left with plain calls. */
  public Weaver(Classes classes, Procedures procedures, Consumer<String> notes) {
    this.classes = classes;
    this.procedures = procedures;
    this.effects = new Effects(classes, procedures);
    this.notes = notes;
  }

  public byte[] weave(byte[] original) {
    ClassReader reader = new ClassReader(original);
    Set<String> callers = findCallers(reader);
    while (!callers.isEmpty()) {
      try {
        return applyHooks(new ClassReader(weaveCalls(reader, callers)));
      } catch (MethodTooLargeException e) {
        if (!callers.remove(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
        notePlain(e.getClassName(), e.getMethodName(), "it is too long");
      }
    }
    return applyHooks(reader);
  }

  private byte[] applyHooks(ClassReader reader) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Bridges(new JdkRedirects(writer), procedures), 0);
    return writer.toByteArray();
  }

  /** Returns the name and descriptor of each method that calls a procedure. */
  private Set<String> findCallers(ClassReader reader) {
    Set<String> callers = new HashSet<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          private boolean hasFrames;

          @Override
          public void visit(
              int version, int access, String name, String generic, String parent, String[] more) {
            hasFrames = (version & 0xFFFF) >= Opcodes.V1_7;
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String caller, String descriptor, String generic, String[] exceptions) {
            if (!hasFrames || caller.equals("<clinit>")) {
              return null;
            }
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public void visitMethodInsn(
                  int opcode, String owner, String name, String called, boolean isInterface) {
                if (procedures.orderedBy(opcode, owner, name, called) != null) {
                  callers.add(caller + descriptor);
                }
              }
            };
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return callers;
  }

  private byte[] weaveCalls(ClassReader reader, Set<String> callers) {
    // Given the reader, the writer copies the methods that are passed straight through.
    ClassWriter writer =
        new ClassWriter(reader, ClassWriter.COMPUTE_FRAMES) {
          @Override
          protected String getCommonSuperClass(String first, String second) {
            return classes.commonSuperclass(first, second);
          }
        };
    reader.accept(
        new CallWeaver(writer, reader.getClassName(), callers), ClassReader.EXPAND_FRAMES);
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
    private String file = "";

    CallWeaver(ClassVisitor next, String owner, Set<String> callers) {
      super(Opcodes.ASM9, next);
      this.owner = owner;
      this.callers = callers;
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
            weaveMethod(this);
            accept(next);
          } catch (LimitExceededException e) {
            throw new MethodTooLargeException(owner, name, desc, instructions.size());
          }
        }
      };
    }

    private void weaveMethod(MethodNode method) {
      try {
        MethodPlan plan = new MethodPlan(owner, method, procedures, effects);
        if (plan.awaitedTypes().allMatch(type -> classes.isAccessible(type, owner))) {
          new MethodWeaver(file, method, plan).weave();
        } else {
          notePlain(owner, method.name, "it uses a result of a class that it cannot name");
        }
      } catch (AnalyzerException e) {
        notePlain(owner, method.name, "its bytecode could not be followed: " + e.getMessage());
      }
    }
  }
}
