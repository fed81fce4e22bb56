package dev.behest.codegen.kernel;

import dev.behest.codegen.classes.Instructions;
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
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The C functions of one kernel, one for each method that it reaches, callees first. Before the
 * method's parameters each takes {@code fault}, which it sets where Java would throw, the heap, and
 * where the statics are.
 */
final class Functions {
  /** A C function, and what it may write to, starting from its operands. */
  record Function(String name, Set<Route> writes) {}

  /** A function's statements, and the {@link Origins} of what they may write to. */
  record Body(String text, Set<Route> written) {}

  private final ClassFiles classes;
  private final boolean fastMath;
  private final HeapSlots slots;
  private final HostChecks hostChecks;
  private final Map<String, Function> done = new HashMap<>();
  private final Set<String> begun = new HashSet<>();
  private final Set<Need> needs = EnumSet.noneOf(Need.class);
  private final StringBuilder source = new StringBuilder();
  private boolean hasLocalArrays;
  private boolean writesFields;
  private boolean hasLoops;

  Functions(ClassFiles classes, boolean fastMath, int captures) {
    this.classes = classes;
    this.fastMath = fastMath;
    this.slots = new HeapSlots(classes);
    this.hostChecks = new HostChecks(captures);
  }

  String source() {
    return Prelude.of(needs, hasLocalArrays) + source;
  }

  HeapSlots slots() {
    return slots;
  }

  List<Formula> hostChecks() {
    return hostChecks.checks();
  }

  void needLocalArrays() {
    hasLocalArrays = true;
  }

  void noteFieldWrite() {
    writesFields = true;
  }

  /** Of the methods that have been gone through so far. */
  boolean writesFields() {
    return writesFields;
  }

  void noteLoop() {
    hasLoops = true;
  }

  boolean hasLoops() {
    return hasLoops;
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

  /** Returns the function for a call that is made at {@code place}. */
  Function get(MethodInsnNode call, String place) throws UntranslatableException {
    String key = call.getOpcode() + call.owner + "." + call.name + call.desc;
    Function function = done.get(key);
    if (function == null) {
      if (!begun.add(key)) {
        throw refusal(call, place, " recursively");
      }
      List<Parameter> parameters = parameters(call.desc, call.getOpcode() == Opcodes.INVOKESTATIC);
      Body body =
          ClassFiles.isJdk(call.owner) ? jdkBody(call, parameters, place) : body(call, place);
      function = define(call, parameters, body);
      done.put(key, function);
    }
    return function;
  }

  private Body jdkBody(MethodInsnNode call, List<Parameter> parameters, String place)
      throws UntranslatableException {
    String approximation = JdkMethods.approximately(call.owner, call.name);
    if (approximation != null && !fastMath) {
      throw refusal(
          call, place, ", whose last bits differ on a device; @Order(fastMath = true) allows that");
    }
    String template =
        approximation != null ? approximation : JdkMethods.inC(call.owner, call.name, call.desc);
    if (template != null) {
      List<String> names = parameters.stream().map(Parameter::name).toList();
      return new Body("  return " + Operators.fill(template, names) + ";\n", Set.of());
    }
    try {
      if (JdkMethods.meansItsBytecode(call.owner, call.name)) {
        return body(call, place);
      }
    } catch (UntranslatableException e) {
      // The user's line is of more use than one in the JDK.
    }
    throw refusal(call, place, ", which has no exact form on a device");
  }

  private Body body(MethodInsnNode call, String place) throws UntranslatableException {
    Method method = classes.method(call.owner, call.name, call.desc);
    if (method == null) {
      throw refusal(call, place, ", whose code cannot be read");
    } else if (classes.mayBeOverridden(call, method)) {
      throw refusal(call, place, ", which may be overridden; make it or its class final");
    } else if ((method.node().access & (Opcodes.ACC_NATIVE | Opcodes.ACC_SYNCHRONIZED)) != 0) {
      throw refusal(call, place, ", which is native or synchronized");
    }
    return new MethodBody(method, classes, this).translate(begun.size() == 1 ? hostChecks : null);
  }

  private static UntranslatableException refusal(MethodInsnNode call, String place, String why) {
    return new UntranslatableException(place, "calls " + Instructions.nameOf(call) + why);
  }

  private Function define(MethodInsnNode call, List<Parameter> parameters, Body body) {
    String name = "m" + done.size() + "_" + call.name.replaceAll("[^A-Za-z0-9]", "_");
    source.append(declare(Kind.of(Type.getReturnType(call.desc))));
    source.append(' ').append(name).append("(int* fault, global char* heap, global char* statics");
    Set<Route> writes = new HashSet<>();
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      source.append(", ").append(declare(parameter.kind())).append(' ').append(parameter.name());
      for (Route route : body.written()) {
        if (route.root() == parameter.local()) {
          writes.add(route.withRoot(i));
        }
      }
    }
    body.written().stream().filter(route -> route.root() == Route.STATICS).forEach(writes::add);
    source.append(") {\n").append(body.text()).append("}\n\n");
    return new Function(name, writes);
  }

  record Parameter(Kind kind, int local) {
    String name() {
      return kind.local(local);
    }
  }

  static List<Parameter> parameters(String descriptor, boolean isStatic) {
    List<Parameter> parameters = new ArrayList<>();
    if (!isStatic) {
      parameters.add(new Parameter(Kind.REFERENCE, 0));
    }
    int local = parameters.size();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      parameters.add(new Parameter(Kind.of(type), local));
      local += type.getSize();
    }
    return parameters;
  }
}
