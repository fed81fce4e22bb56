package dev.behest.codegen.kernel;

import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.kernel.ClassFiles.Method;
import dev.behest.codegen.kernel.Functions.Function;
import dev.behest.hook.Lambdas.Site;
import dev.behest.hook.Reduction;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Makes a kernel of the lambda or method reference that was given to {@code Parallel}. */
public final class Translator {
  /**
   * What a portion runs.
   *
   * @param call what the lambda calls, with its captures and then one index or two
   * @param place for messages, if the called method has no line
   */
  public record Lambda(MethodInsnNode call, List<Type> captures, int indices, String place) {}

  private Translator() {}

  public static Kernel translate(Site site, Reduction reduction, boolean fastMath)
      throws UntranslatableException {
    Class<?> host = site.capturingClass();
    return translate(
        Objects.requireNonNullElse(host.getClassLoader(), ClassLoader.getPlatformClassLoader()),
        new Lambda(
            Instructions.lambdaBody(site.implementation()),
            site.factoryType().parameterList().stream().map(Type::getType).toList(),
            site.interfaceMethodType().parameterCount(),
            host.getName()),
        reduction,
        fastMath);
  }

  /** {@code loader} is asked for class files only. */
  public static Kernel translate(
      ClassLoader loader, Lambda lambda, Reduction reduction, boolean fastMath)
      throws UntranslatableException {
    var classes = new ClassFiles(loader);
    MethodInsnNode call = lambda.call();
    Method method =
        ClassFiles.isJdk(call.owner) ? null : classes.method(call.owner, call.name, call.desc);
    String place = method == null ? lambda.place() : method.place();
    var functions = new Functions(classes, fastMath);
    Function body = functions.get(call, place);
    checkUnboxed(lambda, reduction, place);

    var parameters = new StringBuilder();
    var arguments = new StringBuilder();
    for (int i = 0; i < lambda.captures().size(); i++) {
      Kind kind = Kind.of(lambda.captures().get(i));
      boolean isReference = kind == Kind.REFERENCE;
      String parameter =
          isReference ? "global char* $, long $_at, int $_length" : functions.declare(kind) + " $";
      parameters.append(", ").append(parameter.replace("$", "c" + i));
      arguments.append((isReference ? ", ref($ + $_at, $_length)" : ", $").replace("$", "c" + i));
    }
    Entry entry = new Entry(reduction, lambda.indices() == 2);
    functions.declare(entry.termKind());
    return new Kernel(
        place,
        functions.source() + entry.source(parameters.toString(), body.name(), arguments.toString()),
        entry.shape(),
        functions.slots().fields(),
        functions.slots().statics(),
        body.writes(),
        functions.needs());
  }

  /** A method reference may widen its operands and its result, as C does, but may also box them. */
  private static void checkUnboxed(Lambda lambda, Reduction reduction, String place)
      throws UntranslatableException {
    MethodInsnNode call = lambda.call();
    int receivers = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
    Stream<Type> indices =
        Stream.of(Type.getArgumentTypes(call.desc))
            .skip(Math.max(0, lambda.captures().size() - receivers));
    Stream<Type> result =
        reduction == Reduction.NONE ? Stream.of() : Stream.of(Type.getReturnType(call.desc));
    if (Stream.concat(indices, result).anyMatch(type -> Kind.of(type) == Kind.REFERENCE)) {
      throw new UntranslatableException(place, "boxes its index or its result");
    }
  }
}
