package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.ClassFiles.Method;
import dev.behest.codegen.kernel.Functions.Function;
import dev.behest.codegen.kernel.Kernel.Capture;
import dev.behest.hook.Lambdas.Site;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Type;

/** Makes a kernel of the lambda or method reference that was given to {@code Parallel}. */
public final class Translator {
  private static final String RANGE =
      """
      kernel void %s(int n, global int* faulted%s) {
        if (get_global_id(0) >= (uint) n) return;
        int i = get_global_id(0);
        int fault = 0;
        %s;
        if (fault) *faulted = 1;
      }
      """;

  // Wrapping addition is associative, so how the terms are dealt out does not show in the sum.
  private static final String SUM =
      """
      kernel void %s(int n, global int* faulted, global ulong* sums%s) {
        int fault = 0;
        ulong sum = 0;
        for (uint next = get_global_id(0); next < (uint) n && !fault; next += get_global_size(0)) {
          int i = next;
          sum += (ulong) (long) %s;
        }
        sums[get_global_id(0)] = sum;
        if (fault) *faulted = 1;
      }
      """;

  private Translator() {}

  /** Translates a site whose interface is {@code IntConsumer} or {@code IntToLongFunction}. */
  public static Kernel translate(Site site) throws UntranslatableException {
    var classes =
        new ClassFiles(
            Objects.requireNonNullElse(
                site.capturingClass().getClassLoader(), ClassLoader.getPlatformClassLoader()));
    MethodHandleInfo target = site.implementation();
    String owner = Type.getInternalName(target.getDeclaringClass());
    String descriptor = target.getMethodType().toMethodDescriptorString();
    Method method =
        ClassFiles.isJdk(owner) ? null : classes.method(owner, target.getName(), descriptor);
    String place = method == null ? site.capturingClass().getName() : method.place();
    if (target.getReferenceKind() != MethodHandleInfo.REF_invokeStatic) {
      throw new UntranslatableException(
          place, "runs on an object; copy the fields that it needs to local variables");
    }

    var functions = new Functions(classes);
    Function body = functions.get(owner, target.getName(), descriptor, place);
    boolean sums = site.interfaceMethodType().returnType() == long.class;
    checkUnboxed(target.getMethodType(), sums, place);

    List<Capture> captures = new ArrayList<>();
    var parameters = new StringBuilder();
    var call = new StringBuilder(body.name()).append("(&fault");
    for (Class<?> type : site.factoryType().parameterList()) {
      String name = "c" + captures.size();
      if (type.isPrimitive()) {
        parameters.append(", " + functions.declare(Kind.of(Type.getType(type))) + " " + name);
        call.append(", " + name);
      } else if (type.isArray() && type.componentType().isPrimitive()) {
        parameters.append(", global char* " + name + ", int " + name + "_length");
        call.append(", array(" + name + ", " + name + "_length)");
      } else {
        throw new UntranslatableException(
            place,
            "captures a " + type.getSimpleName() + ", not a primitive or an array of primitives");
      }
      captures.add(new Capture(type, body.writes().contains(captures.size())));
    }
    String entry = (sums ? SUM : RANGE).formatted(Kernel.ENTRY, parameters, call.append(", i)"));
    return new Kernel(
        place, functions.source() + entry, sums, List.copyOf(captures), functions.needs());
  }

  /** A method reference may widen its index and its result, as C does, but may also box them. */
  private static void checkUnboxed(MethodType type, boolean sums, String place)
      throws UntranslatableException {
    if (!type.lastParameterType().isPrimitive() || (sums && !type.returnType().isPrimitive())) {
      throw new UntranslatableException(place, "boxes its index or its result");
    }
  }
}
