package dev.behest.client.devices;

import dev.behest.hook.Lambdas;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A fresh copy of a class of test programs, with its lambdas linked as the weaver links them. */
final class JobCode extends ClassLoader {
  private final Class<?> programs;

  JobCode(Class<?> original) {
    super(original.getClassLoader());
    var type = new ClassNode();
    try (InputStream in = getResourceAsStream(Type.getInternalName(original) + ".class")) {
      new ClassReader(in).accept(type, 0);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getName().equals("metafactory")) {
          String lambdas = Type.getInternalName(Lambdas.class);
          site.bsm = new Handle(site.bsm.getTag(), lambdas, "link", site.bsm.getDesc(), false);
        }
      }
    }
    var writer = new ClassWriter(0);
    type.accept(writer);
    byte[] bytes = writer.toByteArray();
    programs = defineClass(original.getName(), bytes, 0, bytes.length);
  }

  /** Calls the static method of that name, which takes a host for its P portions. */
  Object run(String program, Runner host) {
    try {
      Method method = programs.getDeclaredMethod(program, Runner.class);
      method.setAccessible(true);
      return method.invoke(null, host);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(program, e);
    }
  }
}
