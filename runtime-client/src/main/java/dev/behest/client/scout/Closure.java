package dev.behest.client.scout;

import dev.behest.client.values.Blanks;
import dev.behest.codegen.classes.Instructions;
import dev.behest.hook.Lambdas;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A lambda as a scout holds it, which may have captured what is unknown. */
final class Closure implements Unknown.Model {
  final String interfaceMethod;
  final MethodInsnNode body;
  final @Nullable Object[] captures;

  private final Class<?> capturingClass;
  private final @Nullable InvokeDynamicInsnNode made;
  private @Nullable Object real;

  Closure(
      Class<?> capturingClass,
      InvokeDynamicInsnNode made,
      MethodInsnNode body,
      @Nullable Object[] captures) {
    this.capturingClass = capturingClass;
    this.made = made;
    this.interfaceMethod = made.name;
    this.body = body;
    this.captures = captures;
  }

  /** A view of one of the program's own. */
  Closure(Object lambda, Lambdas.Site site) {
    this.capturingClass = site.capturingClass();
    this.made = null;
    this.real = lambda;
    this.interfaceMethod = site.interfaceMethod();
    this.body = Instructions.lambdaBody(site.implementation());
    this.captures = Lambdas.captures(lambda, site);
    for (int i = 0; i < captures.length; i++) {
      captures[i] = Slots.from(captures[i], Type.getType(site.factoryType().parameterType(i)));
    }
  }

  /** Makes the lambda that the program will, to be an argument of an order. */
  Object real() {
    if (real == null && made != null) {
      Type[] types = Type.getArgumentTypes(made.desc);
      @Nullable Object[] values = new Object[captures.length];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            captures[i] instanceof Closure inner
                ? inner.real()
                : Slots.toReal(captures[i], types[i]);
      }
      try {
        real = Blanks.lambda(capturingClass, made, values);
      } catch (Throwable cannotLink) {
        throw new Unknown.Skip();
      }
    }
    return Objects.requireNonNull(real);
  }
}
