package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;

import dev.behest.codegen.classes.Annotations;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Procedures;
import dev.behest.hook.Bridge;
import dev.behest.hook.Index;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Connects invokers to procedures. It fills in the {@link Bridge} methods of a generated class, and
 * gives each private procedure an accessor for its bridge to call.
 */
public final class Bridges extends ClassVisitor {
  /** Starts the name of each accessor, whose frames a stack trace should not show. */
  public static final String ACCESSOR_PREFIX = "behest$";

  private final Procedures procedures;
  private String className = "";
  private boolean generated;

  Bridges(ClassVisitor next, Procedures procedures) {
    super(ASM9, next);
    this.procedures = procedures;
  }

  @Override
  public void visit(
      int version, int access, String name, String generic, String parent, String[] interfaces) {
    className = name;
    generated = Arrays.asList(interfaces).contains(Type.getInternalName(Index.class));
    super.visit(version, access, name, generic, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String generic, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, generic, exceptions);
    if (!generated) {
      return next;
    }
    return new MethodNode(ASM9, access, name, descriptor, generic, exceptions) {
      @Override
      public void visitEnd() {
        AnnotationNode bridge = Annotations.find(invisibleAnnotations, Bridge.class);
        Procedures.Callable target =
            bridge == null
                ? null
                : procedures.withKey(Annotations.value(bridge, "value", String.class, ""));
        if (target == null) {
          accept(next);
        } else {
          DeclaredProcedure procedure = target.procedure();
          forward(
              next, desc, procedure, isPrivate(procedure) ? accessor(procedure) : call(procedure));
        }
      }
    };
  }

  @Override
  public void visitEnd() {
    for (DeclaredProcedure procedure : procedures.declared()) {
      if (procedure.owner().name.equals(className) && isPrivate(procedure)) {
        MethodInsnNode accessor = accessor(procedure);
        int access = ACC_STATIC | ACC_SYNTHETIC | (accessor.itf ? ACC_PUBLIC : 0);
        MethodVisitor body = super.visitMethod(access, accessor.name, accessor.desc, null, null);
        forward(body, accessor.desc, procedure, call(procedure));
      }
    }
    super.visitEnd();
  }

  /** Writes a static method that passes its parameters on to {@code call}. */
  private static void forward(
      MethodVisitor body, String descriptor, DeclaredProcedure procedure, MethodInsnNode call) {
    body.visitCode();
    List<Type> operands = procedure.operands();
    Type[] parameters = Type.getArgumentTypes(descriptor);
    int slot = 0;
    for (int i = 0; i < parameters.length; i++) {
      body.visitVarInsn(parameters[i].getOpcode(ILOAD), slot);
      if (!parameters[i].equals(operands.get(i))) {
        body.visitTypeInsn(CHECKCAST, operands.get(i).getInternalName());
      }
      slot += parameters[i].getSize();
    }
    call.accept(body);
    body.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    body.visitMaxs(Math.max(slot, 2), slot);
    body.visitEnd();
  }

  private static MethodInsnNode call(DeclaredProcedure procedure) {
    int virtual = isInterface(procedure) ? INVOKEINTERFACE : INVOKEVIRTUAL;
    int opcode =
        procedure.isStatic() ? INVOKESTATIC : isPrivate(procedure) ? INVOKESPECIAL : virtual;
    MethodNode method = procedure.method();
    return new MethodInsnNode(
        opcode, procedure.owner().name, method.name, method.desc, isInterface(procedure));
  }

  private static MethodInsnNode accessor(DeclaredProcedure procedure) {
    return new MethodInsnNode(
        INVOKESTATIC,
        procedure.owner().name,
        ACCESSOR_PREFIX + procedure.owner().methods.indexOf(procedure.method()),
        Type.getMethodDescriptor(
            Type.getReturnType(procedure.method().desc), procedure.operands().toArray(Type[]::new)),
        isInterface(procedure));
  }

  private static boolean isPrivate(DeclaredProcedure procedure) {
    return (procedure.method().access & ACC_PRIVATE) != 0;
  }

  private static boolean isInterface(DeclaredProcedure procedure) {
    return (procedure.owner().access & ACC_INTERFACE) != 0;
  }
}
