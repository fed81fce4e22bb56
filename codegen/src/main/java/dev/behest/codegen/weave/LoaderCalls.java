package dev.behest.codegen.weave;

import dev.behest.hook.SystemLoader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Sends the calls that would find the system class loader to {@link SystemLoader}. */
final class LoaderCalls extends MethodVisitor {
  private static final String SYSTEM_LOADER = Type.getInternalName(SystemLoader.class);

  LoaderCalls(MethodVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    // A subclass's call to its super method would come straight back.
    String own = opcode == Opcodes.INVOKESPECIAL ? null : replacement(owner, name, descriptor);
    if (own != null) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, SYSTEM_LOADER, name, own, false);
      return;
    }
    if (owner.equals("java/sql/DriverManager")
        && name.matches("getConnection|getDrivers?|drivers")) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, SYSTEM_LOADER, "findDrivers", "()V", false);
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    Object[] all = arguments;
    if (bootstrap.getName().equals("metafactory")
        && arguments.length > 1
        && arguments[1] instanceof Handle target
        && target.getTag() == Opcodes.H_INVOKESTATIC
        && replacement(target.getOwner(), target.getName(), target.getDesc()) != null) {
      all = arguments.clone();
      all[1] =
          new Handle(target.getTag(), SYSTEM_LOADER, target.getName(), target.getDesc(), false);
    }
    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, all);
  }

  /** The descriptor of the method of the same name that stands in, or null if none does. */
  private static @Nullable String replacement(String owner, String name, String descriptor) {
    return switch (owner) {
      case "java/lang/ClassLoader" -> name.startsWith("getSystem") ? descriptor : null;
      case "java/util/ServiceLoader" ->
          name.equals("load") && descriptor.startsWith("(Ljava/lang/Class;)") ? descriptor : null;
      case "java/lang/Thread" ->
          name.equals("getContextClassLoader")
              ? "(Ljava/lang/Thread;)Ljava/lang/ClassLoader;"
              : null;
      default -> null;
    };
  }
}
