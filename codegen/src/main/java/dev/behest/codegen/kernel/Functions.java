package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.ClassFiles.Method;
import dev.behest.codegen.kernel.Kernel.Need;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The C functions of one kernel, one for each static method that it reaches, callees first. Each
 * takes {@code int* fault} before the method's parameters, and sets it where Java would throw.
 */
final class Functions {
  /** A C function, and the positions of the method's parameters that it may write to. */
  record Function(String name, Set<Integer> writes) {}

  /** A function's statements, and the parameters that they may write to, by index of local. */
  record Body(String text, Set<Integer> writtenLocals) {}

  private final ClassFiles classes;
  private final Map<String, Function> done = new HashMap<>();
  private final Set<String> begun = new HashSet<>();
  private final Set<Need> needs = EnumSet.noneOf(Need.class);
  private final StringBuilder source = new StringBuilder();

  Functions(ClassFiles classes) {
    this.classes = classes;
  }

  String source() {
    return Prelude.of(needs) + source;
  }

  Set<Need> needs() {
    return Set.copyOf(needs);
  }

  void need(Need need) {
    needs.add(need);
  }

  /** Returns the C type of a variable, noting what it asks of a device. */
  String declare(Kind kind) {
    switch (kind) {
      case FLOAT -> need(Need.EXACT_FLOATS);
      case DOUBLE -> need(Need.DOUBLES);
      default -> {}
    }
    return kind.cType;
  }

  /** Returns the function for a static method that is called at {@code place}. */
  Function get(String owner, String name, String descriptor, String place)
      throws UntranslatableException {
    String key = owner + "." + name + descriptor;
    Function function = done.get(key);
    if (function == null) {
      String calls = "calls " + ClassFiles.simpleName(owner) + "." + name;
      if (!begun.add(key)) {
        throw new UntranslatableException(place, calls + " recursively");
      }
      Body body =
          ClassFiles.isJdk(owner)
              ? jdkBody(owner, name, descriptor, place, calls)
              : body(owner, name, descriptor, place, calls);
      function = define(name, descriptor, body);
      done.put(key, function);
    }
    return function;
  }

  private Body jdkBody(String owner, String name, String descriptor, String place, String calls)
      throws UntranslatableException {
    String template = JdkMethods.inC(owner, name, descriptor);
    if (template != null) {
      List<String> names = parameters(descriptor).stream().map(Parameter::name).toList();
      return new Body("  return " + Operators.fill(template, names) + ";\n", Set.of());
    }
    String reason = calls + ", which has no exact form on a device";
    if (!JdkMethods.meansItsBytecode(owner, name)) {
      throw new UntranslatableException(place, reason);
    }
    try {
      return body(owner, name, descriptor, place, calls);
    } catch (UntranslatableException e) {
      // The user's line is of more use than one in the JDK.
      throw new UntranslatableException(place, reason);
    }
  }

  private Body body(String owner, String name, String descriptor, String place, String calls)
      throws UntranslatableException {
    Method method = classes.method(owner, name, descriptor);
    if (method == null) {
      throw new UntranslatableException(place, calls + ", whose class file cannot be read");
    }
    if ((method.node().access & (Opcodes.ACC_NATIVE | Opcodes.ACC_SYNCHRONIZED)) != 0) {
      throw new UntranslatableException(place, calls + ", which is native or synchronized");
    }
    return new MethodBody(method, classes, this).translate();
  }

  private Function define(String methodName, String descriptor, Body body) {
    String name = "m" + done.size() + "_" + methodName.replaceAll("[^A-Za-z0-9]", "_");
    source.append(declare(Kind.of(Type.getReturnType(descriptor))));
    source.append(' ').append(name).append("(int* fault");
    Set<Integer> writes = new HashSet<>();
    List<Parameter> parameters = parameters(descriptor);
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      source.append(", ").append(declare(parameter.kind())).append(' ').append(parameter.name());
      if (body.writtenLocals().contains(parameter.local())) {
        writes.add(i);
      }
    }
    source.append(") {\n").append(body.text()).append("}\n\n");
    return new Function(name, writes);
  }

  record Parameter(Kind kind, int local) {
    String name() {
      return kind.local(local);
    }
  }

  static List<Parameter> parameters(String descriptor) {
    List<Parameter> parameters = new ArrayList<>();
    int local = 0;
    for (Type type : Type.getArgumentTypes(descriptor)) {
      parameters.add(new Parameter(Kind.of(type), local));
      local += type.getSize();
    }
    return parameters;
  }
}
