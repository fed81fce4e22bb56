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
    return translate(loaderOf(site), lambdaOf(site), reduction, fastMath);
  }

  /** The lambda's file and line. */
  public static String placeOf(Site site) {
    return placeOf(lambdaOf(site), new ClassFiles(loaderOf(site)));
  }

  private static ClassLoader loaderOf(Site site) {
    return Objects.requireNonNullElse(
        site.capturingClass().getClassLoader(), ClassLoader.getPlatformClassLoader());
  }

  private static Lambda lambdaOf(Site site) {
    return new Lambda(
        Instructions.lambdaBody(site.implementation()),
        site.factoryType().parameterList().stream().map(Type::getType).toList(),
        site.interfaceMethodType().parameterCount(),
        site.capturingClass().getName());
  }

  private static String placeOf(Lambda lambda, ClassFiles classes) {
    MethodInsnNode call = lambda.call();
    Method method =
        ClassFiles.isJdk(call.owner) ? null : classes.method(call.owner, call.name, call.desc);
    return method == null ? lambda.place() : method.place();
  }

  /** {@code loader} is asked for class files only. */
  public static Kernel translate(
      ClassLoader loader, Lambda lambda, Reduction reduction, boolean fastMath)
      throws UntranslatableException {
    var classes = new ClassFiles(loader);
    String place = placeOf(lambda, classes);
    var functions = new Functions(classes, fastMath, lambda.captures().size());
    Function body = functions.get(lambda.call(), place);
    checkUnboxed(lambda, reduction, place);

    List<Kind> captures = lambda.captures().stream().map(Kind::of).toList();
    captures.forEach(functions::declare);
    Entry entry = new Entry(reduction, lambda.indices() == 2);
    functions.declare(entry.termKind());
    return new Kernel(
        place,
        functions.source() + entry.source(body.name(), captures, functions.hasLoops()),
        entry.shape(),
        functions.slots().fields(),
        functions.slots().statics(),
        body.writes(),
        functions.writesFields(),
        functions.hostChecks(),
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
