package dev.behest.codegen.ahead;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.OwnClasses;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.files.FileCalls;
import dev.behest.hook.Lambdas;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gathers the {@link Conduct} of all the code that something can reach. An instance method is
 * reached if an object of its class is about, and either reached code names it or the JDK could.
 */
final class Walk {
  /** What the walk starts from. */
  enum Subject {
    PROCEDURE,
    /** A procedure that is to give the same result again. What may vary counts as a write. */
    REPEAT,
    /** The same, for one whose files are all its own or its parameters. */
    REPEAT_WITH_FILES,
    INITIALIZER,
    LOOP,
    /**
     * A plain call. For this and a loop, waiting for another thread counts as a write of its own.
     */
    CALL
  }

  private static final int MOST_METHODS = 3000;
  private static final Set<String> SERIAL_HOOKS =
      Set.of("readObject", "writeObject", "readResolve", "writeReplace");
  private static final Set<String> HARMLESS_BOOTSTRAPS =
      Set.of(
          "java/lang/invoke/StringConcatFactory",
          "java/lang/runtime/ObjectMethods",
          "java/lang/runtime/SwitchBootstraps");

  private final JobCode code;
  private final Classes classes;
  private final Subject subject;
  private final Set<MethodNode> reached = new HashSet<>();
  private final Deque<Member> todo = new ArrayDeque<>();
  private final Set<String> instantiated = new HashSet<>();
  private final Set<Class<?>> loaded = new HashSet<>();
  private final Set<String> called = new HashSet<>();
  private final Map<String, List<Member>> uncalled = new HashMap<>();

  /** The program's own classes that it uses, whose initializers may not have run. */
  final Set<String> used = new HashSet<>();

  /** The classes and interfaces that its calls name, as owners or parameters. */
  final Set<String> named = new HashSet<>();

  /** The static fields of the job's that it reads objects from, as class, dot and name. */
  final Set<String> statics = new HashSet<>();

  /** The procedures that a loop calls, which are left to walks of their own. */
  final Set<DeclaredProcedure> procedures = new HashSet<>();

  private Conduct conduct = Conduct.NONE;

  Walk(JobCode code, Subject subject) {
    this.code = code;
    this.classes = code.classes();
    this.subject = subject;
  }

  Conduct finish() {
    while (!todo.isEmpty() && conduct.writes() == null) {
      Member next = todo.removeFirst();
      for (AbstractInsnNode insn = next.method().instructions.getFirst();
          insn != null;
          insn = insn.getNext()) {
        addInstruction(insn, next);
      }
    }
    return conduct;
  }

  void addProcedure(DeclaredProcedure procedure, Collection<Class<?>> arguments) {
    MethodNode method = procedure.method();
    addMethod(new Member(procedure.owner(), method));
    if (!procedure.isStatic()) {
      // The order may run an override.
      MethodInsnNode call =
          new MethodInsnNode(INVOKEVIRTUAL, procedure.owner().name, method.name, method.desc);
      addCall(call, call, null);
    }
    arguments.forEach(this::addObject);
  }

  void addMethod(Member member) {
    if (subject == Subject.CALL && member.is(ACC_SYNCHRONIZED)) {
      note(JdkConduct.Kind.WRITES, "takes a lock");
    } else if (member.is(ACC_NATIVE)) {
      note(JdkConduct.Kind.WRITES, "calls the native method " + member.method().name);
    } else if (reached.size() == MOST_METHODS) {
      note(JdkConduct.Kind.WRITES, "reaches more code than Behest follows");
    } else if (reached.add(member.method())) {
      use(member.owner().name);
      todo.addLast(member);
    }
  }

  /** An object of this class, which may be a lambda's, is about. */
  void addObject(Class<?> type) {
    if (type.isArray() || !loaded.add(type)) {
      return;
    }
    Lambdas.Site lambda = Lambdas.siteOf(type);
    if (lambda != null) {
      MethodInsnNode body = Instructions.lambdaBody(lambda.implementation());
      addCall(body, body, null);
    } else if (type.isHidden() && !type.getModule().isNamed()) {
      // A serializable lambda does not tell which of its class's bodies it runs.
      code.methodsOf(Type.getInternalName(type.getNestHost())).forEach(this::addMethod);
    } else {
      addObject(Type.getInternalName(type));
    }
  }

  void addObject(String name) {
    if (Classes.isJdk(name) || OwnClasses.isApi(name) || !instantiated.add(name)) {
      return;
    }
    List<ClassNode> supertypes = classes.supertypes(name);
    for (ClassNode type : supertypes) {
      if (Classes.isJdk(type.name)) {
        continue;
      }
      if ((type.access & ACC_ENUM) != 0) {
        addInitializer(type.name);
      }
      for (MethodNode method : type.methods) {
        String signature = method.name + method.desc;
        if ((method.access & (ACC_STATIC | ACC_ABSTRACT)) != 0 || method.name.equals("<init>")) {
          continue;
        }
        if (called.contains(signature) || isCalledByJdk(method, supertypes)) {
          addMethod(new Member(type, method));
        } else {
          uncalled.computeIfAbsent(signature, _ -> new ArrayList<>()).add(new Member(type, method));
        }
      }
    }
  }

  void addInitializer(String name) {
    for (ClassNode type : classes.supertypes(name)) {
      for (MethodNode method : Classes.isJdk(type.name) ? List.<MethodNode>of() : type.methods) {
        if (method.name.equals("<clinit>")) {
          addMethod(new Member(type, method));
        }
      }
    }
  }

  void addInstruction(AbstractInsnNode insn, Member in) {
    MethodInsnNode call = JobCode.callOf(insn);
    if ((subject == Subject.CALL || (subject == Subject.LOOP && !onlyCounts(insn)))
        && code.synchronizes(insn)) {
      note(JdkConduct.Kind.WRITES, "may wait for another thread or program" + place(insn, in));
    } else if (call != null) {
      addCall(call, insn, in);
    } else if (insn instanceof InvokeDynamicInsnNode dynamic
        && !HARMLESS_BOOTSTRAPS.contains(dynamic.bsm.getOwner())) {
      note(JdkConduct.Kind.WRITES, "makes a dynamic call" + place(insn, in));
    } else if (insn instanceof FieldInsnNode field
        && (insn.getOpcode() == GETSTATIC || insn.getOpcode() == PUTSTATIC)) {
      addStatic(field, in);
    }
  }

  /** {@code at} and {@code in} say where it is made, if that is known. */
  void addCall(MethodInsnNode call, AbstractInsnNode at, @Nullable Member in) {
    if (call.owner.startsWith("[") || OwnClasses.isApi(call.owner)) {
      return;
    }
    Procedures.Callable ordered = subject == Subject.LOOP ? code.orderedBy(call) : null;
    if (ordered != null && ordered.procedure().isStatic()) {
      procedures.add(ordered.procedure());
      return;
    }
    boolean virtual = call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE;
    if (virtual && called.add(call.name + call.desc)) {
      uncalled.getOrDefault(call.name + call.desc, List.of()).forEach(this::addMethod);
    }
    if (subject == Subject.LOOP) {
      named.add(call.owner);
      for (Type parameter : Type.getArgumentTypes(call.desc)) {
        named.add(parameter.getInternalName());
      }
    }
    Member target =
        Classes.isJdk(call.owner) ? null : classes.resolve(call.owner, call.name, call.desc);
    JdkConduct.Kind kind = JdkConduct.Kind.NOTHING;
    if (Classes.isJdk(call.owner) || (target != null && Classes.isJdk(target.owner().name))) {
      String owner = target == null ? call.owner : target.owner().name;
      boolean writes =
          (subject == Subject.LOOP && JdkConduct.mayWriteThrough(call))
              || ((subject == Subject.REPEAT || subject == Subject.REPEAT_WITH_FILES)
                  && JdkConduct.mayVary(owner, call));
      if (writes) {
        kind = JdkConduct.Kind.WRITES;
      } else if (subject != Subject.REPEAT_WITH_FILES || !FileCalls.onlyUsesFiles(call)) {
        kind = JdkConduct.of(owner, call);
      }
    } else if (target == null
        || (subject == Subject.LOOP && virtual && !code.own().contains(call.owner))) {
      kind = JdkConduct.Kind.WRITES;
    } else {
      addMethod(target);
      if (call.name.equals("<init>")) {
        addObject(call.owner);
      }
    }
    if (kind != JdkConduct.Kind.NOTHING) {
      note(kind, "calls " + Instructions.nameOf(call) + (in == null ? "" : place(at, in)));
    }
  }

  private void addStatic(FieldInsnNode field, Member in) {
    if (Classes.isJdk(field.owner)) {
      if (field.owner.equals("java/lang/System") && field.name.equals("in")) {
        note(JdkConduct.Kind.WRITES, "reads standard input" + place(field, in));
      }
      return;
    }
    String owner = code.effects().declarer(field);
    use(owner);
    if (subject == Subject.CALL && field.getOpcode() == GETSTATIC && field.desc.length() > 1) {
      statics.add(owner + "." + field.name);
    }
    if (subject == Subject.LOOP || subject == Subject.CALL) {
      return;
    }
    if (field.getOpcode() == PUTSTATIC) {
      if (!in.method().name.equals("<clinit>") || !in.owner().name.equals(owner)) {
        note(JdkConduct.Kind.WRITES, "sets the static field " + field.name + place(field, in));
      }
    } else if (!field.desc.matches("\\[*(.|Ljava/lang/String;)")) {
      // The initializer shows what the object can be.
      addInitializer(owner);
    }
  }

  private void use(String name) {
    if (code.own().contains(name) && used.add(name) && subject == Subject.INITIALIZER) {
      addInitializer(name);
    }
  }

  /** Lambdas count and merge with these, since they cannot assign a local. */
  private static boolean onlyCounts(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call
        && call.owner.matches(
            "java/util/concurrent/(atomic/(Atomic(Integer|Long)|\\w+Adder)|Concurrent\\w*Map)");
  }

  private static boolean isCalledByJdk(MethodNode method, List<ClassNode> supertypes) {
    return SERIAL_HOOKS.contains(method.name)
        || supertypes.stream()
            .filter(type -> Classes.isJdk(type.name))
            .flatMap(type -> type.methods.stream())
            .anyMatch(other -> other.name.equals(method.name) && other.desc.equals(method.desc));
  }

  private void note(JdkConduct.Kind kind, String what) {
    conduct =
        conduct.and(
            new Conduct(
                kind == JdkConduct.Kind.WRITES ? what : null,
                kind == JdkConduct.Kind.READS ? what : null,
                kind == JdkConduct.Kind.PRINTS ? what : null));
  }

  private static String place(AbstractInsnNode insn, Member in) {
    String file = in.owner().sourceFile;
    return file == null ? "" : " (" + file + ":" + Instructions.lineOf(insn) + ")";
  }
}
