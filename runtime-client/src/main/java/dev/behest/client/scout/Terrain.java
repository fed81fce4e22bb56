package dev.behest.client.scout;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.OwnClasses;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** One job's classes, methods and fields, as all its scouts see them. Thread safe. */
public final class Terrain {
  /** A field, numbered so that a set of fields can be a set of bits. */
  record Variable(Field field, Type type, int number) {}

  final JobCode code;
  final Inertness inertness;

  private final ClassLoader loader;
  private final Predicate<String> hasBegunInitializer;
  private final Map<MethodNode, Routine> routines = new ConcurrentHashMap<>();
  private final Map<String, Callee> callees = new ConcurrentHashMap<>();
  private final Map<String, Variable> variables = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<String>> initializers = new ConcurrentHashMap<>();
  private final AtomicInteger variableCount = new AtomicInteger();

  public Terrain(JobCode code, ClassLoader loader, Predicate<String> hasBegunInitializer) {
    this.code = code;
    this.loader = loader;
    this.hasBegunInitializer = hasBegunInitializer;
    this.inertness = new Inertness(code.classes());
  }

  static boolean isJdk(Class<?> type) {
    return type.getModule().isNamed() || type.isArray();
  }

  /** Loads the class, but does not initialize it. */
  Class<?> type(Type type) {
    return MethodType.fromMethodDescriptorString("()" + type.getDescriptor(), loader).returnType();
  }

  Class<?> type(String internalName) {
    return type(Type.getObjectType(internalName));
  }

  /** Whether using the class would set off none of the program's static initializers. */
  boolean isReady(Class<?> type) {
    return isJdk(type)
        || initializers.computeIfAbsent(type, this::initializersOf).stream()
            .allMatch(hasBegunInitializer);
  }

  public boolean isReady(String internalName) {
    return isReady(type(internalName));
  }

  private List<String> initializersOf(Class<?> type) {
    String name = Type.getInternalName(type);
    return code.classes().supertypes(name).stream()
        .filter(
            node ->
                !Classes.isJdk(node.name)
                    && node.methods.stream().anyMatch(method -> method.name.equals("<clinit>")))
        // An interface is initialized with a class only if it has a default method.
        .filter(
            node ->
                node.name.equals(name)
                    || !type(node.name).isInterface()
                    || node.methods.stream()
                        .anyMatch(method -> (method.access & (ACC_ABSTRACT | ACC_STATIC)) == 0))
        .map(node -> node.name)
        .toList();
  }

  boolean onlyConstructs(Routine constructor) {
    return isReady(constructor.owner)
        && !constructor.leadsToOrder
        && code.effects().onlyConstructs(constructor.member, hasBegunInitializer);
  }

  Callee callee(MethodInsnNode call) {
    return callees.computeIfAbsent(
        call.getOpcode() + call.owner + "." + call.name + call.desc,
        _ -> new Callee(call, code.orderedBy(call)));
  }

  /** The job's own method that the call lands in, if it does. */
  @Nullable Routine target(Callee callee, @Nullable Object receiver) {
    Class<?> type = callee.isVirtual() && receiver != null ? receiver.getClass() : void.class;
    return callee
        .targets
        .computeIfAbsent(type, _ -> Optional.ofNullable(resolve(callee, type)))
        .orElse(null);
  }

  private @Nullable Routine resolve(Callee callee, Class<?> receiver) {
    MethodInsnNode call = callee.call;
    if (callee.isVirtual() ? isJdk(receiver) : Classes.isJdk(call.owner)) {
      return null;
    }
    Member member = code.classes().resolve(call.owner, call.name, call.desc);
    if (callee.isVirtual() && !receiver.isHidden() && (member == null || !member.is(ACC_PRIVATE))) {
      member = code.classes().resolve(Type.getInternalName(receiver), call.name, call.desc);
    }
    return member == null
            || member.is(ACC_ABSTRACT | ACC_NATIVE)
            || Classes.isJdk(member.owner().name)
            || OwnClasses.isApi(member.owner().name)
        ? null
        : routine(member);
  }

  Routine routine(Class<?> owner, String signature) {
    int split = signature.indexOf('(');
    return routine(
        Objects.requireNonNull(
            code.classes()
                .resolve(
                    Type.getInternalName(owner),
                    signature.substring(0, split),
                    signature.substring(split))));
  }

  private Routine routine(Member member) {
    return routines.computeIfAbsent(
        member.method(), _ -> new Routine(code, member, type(member.owner().name)));
  }

  /** Returns null for a field that reflection may not read. */
  @Nullable Variable variable(FieldInsnNode access) {
    String owner = code.effects().declarer(access);
    return variables.computeIfAbsent(
        owner + "." + access.name,
        _ -> {
          try {
            Field field = type(owner).getDeclaredField(access.name);
            return field.trySetAccessible()
                ? new Variable(field, Type.getType(access.desc), variableCount.getAndIncrement())
                : null;
          } catch (NoSuchFieldException e) {
            return null;
          }
        });
  }
}
