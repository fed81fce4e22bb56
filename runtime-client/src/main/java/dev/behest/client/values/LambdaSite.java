package dev.behest.client.values;

import dev.behest.hook.Lambdas;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Lambdas.Site} by name, from which another JVM can link the same lambda. */
record LambdaSite(
    Class<?> capturingClass,
    String interfaceMethod,
    String factoryType,
    String interfaceMethodType,
    String dynamicMethodType,
    int kind,
    Class<?> owner,
    String method,
    String methodType) {

  /** Kept with the capturing class, so that they go when the job does. */
  private static final ClassValue<Linker> LINKERS =
      new ClassValue<>() {
        @Override
        protected Linker computeValue(Class<?> type) {
          return new Linker();
        }
      };

  static LambdaSite of(Lambdas.Site site, Types types) {
    MethodHandleInfo implementation = site.implementation();
    return new LambdaSite(
        types.named(types.nameOf(site.capturingClass())),
        site.interfaceMethod(),
        site.factoryType().toMethodDescriptorString(),
        site.interfaceMethodType().toMethodDescriptorString(),
        site.dynamicMethodType().toMethodDescriptorString(),
        implementation.getReferenceKind(),
        implementation.getDeclaringClass(),
        implementation.getName(),
        implementation.getMethodType().toMethodDescriptorString());
  }

  void write(Sink out) {
    out.writeText(capturingClass.getName());
    out.writeText(interfaceMethod);
    out.writeText(factoryType);
    out.writeText(interfaceMethodType);
    out.writeText(dynamicMethodType);
    out.writeByte(kind);
    out.writeText(owner.getName());
    out.writeText(method);
    out.writeText(methodType);
  }

  static LambdaSite read(Source in) {
    return new LambdaSite(
        in.types.named(in.readText()),
        in.readText(),
        in.readText(),
        in.readText(),
        in.readText(),
        in.readByte(),
        in.types.named(in.readText()),
        in.readText(),
        in.readText());
  }

  /** Returns a handle that makes the lambda from its captures. */
  MethodHandle factory() throws Throwable {
    return LINKERS.get(capturingClass).factory(this);
  }

  private MethodHandle link(MethodHandles.Lookup caller) throws Throwable {
    MethodType type = parse(methodType);
    MethodHandle implementation =
        switch (kind) {
          case MethodHandleInfo.REF_invokeStatic -> caller.findStatic(owner, method, type);
          case MethodHandleInfo.REF_newInvokeSpecial -> caller.findConstructor(owner, type);
          case MethodHandleInfo.REF_invokeSpecial ->
              caller.findSpecial(owner, method, type, capturingClass);
          default -> caller.findVirtual(owner, method, type);
        };
    // Through Lambdas, so that the copy can travel on.
    return Lambdas.link(
            caller,
            interfaceMethod,
            parse(factoryType),
            parse(interfaceMethodType),
            implementation,
            parse(dynamicMethodType))
        .getTarget();
  }

  private MethodType parse(String descriptor) {
    return MethodType.fromMethodDescriptorString(descriptor, capturingClass.getClassLoader());
  }

  private static final class Linker {
    private final Map<LambdaSite, MethodHandle> factories = new HashMap<>();
    private MethodHandles.@Nullable Lookup caller;

    synchronized MethodHandle factory(LambdaSite site) throws Throwable {
      MethodHandle factory = factories.get(site);
      if (factory == null) {
        if (caller == null) {
          caller = fullLookupIn(site.capturingClass());
        }
        factory = site.link(caller);
        factories.put(site, factory);
      }
      return factory;
    }

    /**
     * Linking a lambda takes a lookup made in the job's own module, so a class of one method is
     * defined there to make it.
     */
    private static MethodHandles.Lookup fullLookupIn(Class<?> host) throws Throwable {
      MethodHandles.Lookup outside = MethodHandles.privateLookupIn(host, MethodHandles.lookup());
      MethodTypeDesc signature = MethodTypeDesc.of(ConstantDescs.CD_MethodHandles_Lookup);
      byte[] bytes =
          ClassFile.of()
              .build(
                  ClassDesc.of(host.getName() + "$$BehestLookup"),
                  type ->
                      type.withMethodBody(
                          "lookup",
                          signature,
                          ClassFile.ACC_STATIC,
                          code ->
                              code.invokestatic(ConstantDescs.CD_MethodHandles, "lookup", signature)
                                  .areturn()));
      Method lookup = outside.defineClass(bytes).getDeclaredMethod("lookup");
      lookup.setAccessible(true);
      return MethodHandles.privateLookupIn(host, (MethodHandles.Lookup) lookup.invoke(null));
    }
  }
}
