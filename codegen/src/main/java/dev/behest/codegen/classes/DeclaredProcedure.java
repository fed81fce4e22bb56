package dev.behest.codegen.classes;

import static java.util.Objects.requireNonNull;

import dev.behest.InOut;
import dev.behest.Order;
import dev.behest.Out;
import dev.behest.Streamed;
import dev.behest.codegen.files.FileCalls;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A method marked {@code @Order}, as its class file has it.
 *
 * @param modes one for each operand of a call, so an instance method has one for {@code this}
 */
public record DeclaredProcedure(
    ClassNode owner,
    MethodNode method,
    boolean main,
    int attempts,
    int timeout,
    boolean cache,
    boolean fastMath,
    boolean device,
    List<Mode> modes) {
  public static final int DEFAULT_ATTEMPTS = 3;

  public static List<DeclaredProcedure> of(ClassNode owner) {
    List<DeclaredProcedure> procedures = new ArrayList<>();
    for (MethodNode method : owner.methods) {
      AnnotationNode order = Annotations.find(method.visibleAnnotations, Order.class);
      // javac copies a method's annotations to its bridge methods.
      if (order != null && (method.access & Opcodes.ACC_BRIDGE) == 0) {
        procedures.add(
            new DeclaredProcedure(
                owner,
                method,
                Annotations.value(order, "main", Boolean.class, false),
                Annotations.value(order, "attempts", Integer.class, DEFAULT_ATTEMPTS),
                Annotations.value(order, "timeout", Integer.class, 0),
                Annotations.value(order, "cache", Boolean.class, false),
                Annotations.value(order, "fastMath", Boolean.class, false),
                Annotations.value(order, "device", Boolean.class, false),
                modesOf(method)));
      }
    }
    return procedures;
  }

  public String key() {
    return owner.name.replace('/', '.') + "." + method.name + method.desc;
  }

  public boolean isStatic() {
    return (method.access & Opcodes.ACC_STATIC) != 0;
  }

  /** The types of a call's operands. */
  public List<Type> operands() {
    List<Type> types = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(method.desc)));
    if (!isStatic()) {
      types.addFirst(Type.getObjectType(owner.name));
    }
    return types;
  }

  /** Whether a parameter or the result is a {@code Path} or a {@code File}. */
  public boolean namesFiles() {
    return operands().stream().anyMatch(FileCalls::isFile)
        || FileCalls.isFile(Type.getReturnType(method.desc));
  }

  /** Whether that operand is a file that the procedure writes. */
  public boolean writesFile(int operand) {
    return modes.get(operand) != Mode.IN && FileCalls.isFile(operands().get(operand));
  }

  public boolean streams(int operand) {
    int parameter = isStatic() ? operand : operand - 1;
    return parameter >= 0
        && method.visibleParameterAnnotations != null
        && Annotations.find(method.visibleParameterAnnotations[parameter], Streamed.class) != null;
  }

  /** In bytes. */
  public long memory() {
    return (long) Annotations.value(order(), "memory", Integer.class, 0) << 20;
  }

  public List<String> labels() {
    List<?> labels = Annotations.value(order(), "labels", List.class, List.of());
    return labels.stream().map(String::valueOf).toList();
  }

  private AnnotationNode order() {
    return requireNonNull(Annotations.find(method.visibleAnnotations, Order.class));
  }

  private static List<Mode> modesOf(MethodNode method) {
    List<Mode> modes = new ArrayList<>();
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      modes.add(Mode.IN);
    }
    for (int i = 0; i < Type.getArgumentCount(method.desc); i++) {
      modes.add(
          modeOf(
              method.visibleParameterAnnotations == null
                  ? null
                  : method.visibleParameterAnnotations[i]));
    }
    return modes;
  }

  private static Mode modeOf(@Nullable List<AnnotationNode> marks) {
    if (Annotations.find(marks, InOut.class) != null) {
      return Mode.IN_OUT;
    }
    return Annotations.find(marks, Out.class) != null ? Mode.OUT : Mode.IN;
  }
}
