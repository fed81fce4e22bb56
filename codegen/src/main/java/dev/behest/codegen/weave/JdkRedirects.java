package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_6;

import dev.behest.hook.Hooks;
import dev.behest.hook.Lambdas;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Lets the runtime in on what any class may do: link a lambda, exit, start a process, load a native
 * library, change the system properties, and run its static initializer.
 */
final class JdkRedirects extends ClassVisitor {
  private static final String HOOKS = Type.getInternalName(Hooks.class);
  private static final String PROCESS = Type.getDescriptor(Process.class);
  private static final String LAMBDAS = Type.getInternalName(Lambdas.class);
  private static final Set<String> PROPERTY_METHODS =
      Set.of("setProperty", "clearProperty", "getProperties", "setProperties");

  private final @Nullable References references;
  private String className = "";
  private boolean hasFrames;

  JdkRedirects(ClassVisitor next, @Nullable References references) {
    super(ASM9, next);
    this.references = references;
  }

  @Override
  public void visit(
      int version, int access, String name, String generic, String parent, String[] interfaces) {
    className = name;
    hasFrames = (version & 0xFFFF) >= V1_6;
    super.visit(version, access, name, generic, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String generic, String[] exceptions) {
    MethodVisitor next =
        new LoaderCalls(
            new Calls(super.visitMethod(access, name, descriptor, generic, exceptions)));
    if (!name.equals("<clinit>")) {
      return next;
    }
    return new MethodNode(ASM9, access, name, descriptor, generic, exceptions) {
      @Override
      public void visitEnd() {
        makeCallsPlain(this);
        accept(next);
      }
    };
  }

  /** An order on another thread would wait for ever for the class that is being initialized. */
  private void makeCallsPlain(MethodNode initializer) {
    for (AbstractInsnNode insn : initializer.instructions.toArray()) {
      if (insn.getOpcode() == RETURN) {
        initializer.instructions.insertBefore(insn, hook("endInitializer", "()V"));
      }
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    initializer.instructions.insert(start);
    initializer.instructions.insert(hook("beginInitializer", "(Ljava/lang/String;)V"));
    initializer.instructions.insert(new LdcInsnNode(className));
    initializer.instructions.add(handler);
    if (hasFrames) {
      initializer.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    }
    initializer.instructions.add(hook("endInitializer", "()V"));
    initializer.visitInsn(ATHROW);
    initializer.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    initializer.maxStack = Math.max(initializer.maxStack, 1);
  }

  private static MethodInsnNode hook(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, HOOKS, name, descriptor);
  }

  private final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      announceProperties(owner, name);
      if (name.equals("exit") && owner.equals("java/lang/System")) {
        super.visitMethodInsn(INVOKESTATIC, HOOKS, name, descriptor, false);
      } else if ((name.equals("exit") || name.equals("halt"))
          && owner.equals("java/lang/Runtime")) {
        super.visitMethodInsn(INVOKESTATIC, HOOKS, name, "(Ljava/lang/Runtime;I)V", false);
      } else {
        boolean isRuntime = owner.equals("java/lang/Runtime");
        if (name.equals("load") && (isRuntime || owner.equals("java/lang/System"))) {
          super.visitMethodInsn(
              INVOKESTATIC, HOOKS, "library", "(Ljava/lang/String;)Ljava/lang/String;", false);
        }
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        if (descriptor.endsWith(")" + PROCESS)
            && (isRuntime || owner.equals("java/lang/ProcessBuilder"))) {
          super.visitMethodInsn(
              INVOKESTATIC, HOOKS, "started", "(" + PROCESS + ")" + PROCESS, false);
        }
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      if (!bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
          || !bootstrap.getName().equals("metafactory")) {
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        return;
      }
      Handle target = (Handle) arguments[1];
      announceProperties(target.getOwner(), target.getName());
      Handle via = references == null ? null : references.via(target, descriptor);
      Object[] all = arguments;
      Handle link = new Handle(H_INVOKESTATIC, LAMBDAS, "link", bootstrap.getDesc(), false);
      if (via != null) {
        all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = via;
        String withVia = bootstrap.getDesc().replace(")", "Ljava/lang/invoke/MethodHandle;)");
        link = new Handle(H_INVOKESTATIC, LAMBDAS, "linkVia", withVia, false);
      }
      super.visitInvokeDynamicInsn(name, descriptor, link, all);
    }

    private void announceProperties(String owner, String name) {
      if (owner.equals("java/lang/System") && PROPERTY_METHODS.contains(name)) {
        super.visitMethodInsn(INVOKESTATIC, HOOKS, "reachForProperties", "()V", false);
      }
    }
  }
}
