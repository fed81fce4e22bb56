package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import dev.behest.hook.Lambdas;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.SerializedLambda;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A lambda or method reference: which code it runs, and what it captured. */
enum LambdaForm implements Form {
  INSTANCE;

  private static final byte WOVEN = 0;
  private static final byte SERIALIZABLE = 1;
  private static final byte CONSTANT = 2;

  private static final List<Object> CONSTANTS =
      List.of(Function.identity(), UnaryOperator.identity());

  private static final ClassValue<Optional<MethodHandle>> WRITE_REPLACE =
      new ClassValue<>() {
        @Override
        protected Optional<MethodHandle> computeValue(Class<?> type) {
          return Optional.ofNullable(SerialHooks.writeReplace(type));
        }
      };

  @Override
  public Making making() {
    return Making.BUILT;
  }

  @Override
  public void write(Object value, Sink out, Types types) throws Throwable {
    Lambdas.Site site = Lambdas.siteOf(value.getClass());
    if (site != null) {
      out.writeByte(WOVEN);
      LambdaSite.of(site, types).write(out);
      for (Object capture : Lambdas.captures(value, site)) {
        out.field("<captured>", capture);
      }
    } else if (CONSTANTS.contains(value)) {
      out.writeByte(CONSTANT);
      out.writeByte(CONSTANTS.indexOf(value));
    } else {
      MethodHandle writeReplace =
          WRITE_REPLACE
              .get(value.getClass())
              .orElseThrow(
                  () ->
                      new Refusal(
                          "this lambda was not written in the job's code. Write it as a lambda"
                              + " of your own, such as x -> g.apply(f.apply(x)). One that an application passes to a stub must be Serializable."));
      SerializedLambda lambda = (SerializedLambda) writeReplace.invoke(value);
      out.writeByte(SERIALIZABLE);
      writeSerialized(lambda, out);
    }
  }

  private static void writeSerialized(SerializedLambda lambda, Sink out) {
    out.writeText(lambda.getCapturingClass().replace('/', '.'));
    out.writeText(lambda.getFunctionalInterfaceClass());
    out.writeText(lambda.getFunctionalInterfaceMethodName());
    out.writeText(lambda.getFunctionalInterfaceMethodSignature());
    out.writeByte(lambda.getImplMethodKind());
    out.writeText(lambda.getImplClass());
    out.writeText(lambda.getImplMethodName());
    out.writeText(lambda.getImplMethodSignature());
    out.writeText(lambda.getInstantiatedMethodType());
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      out.field("<captured>", lambda.getCapturedArg(i));
    }
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) throws Throwable {
    return switch (in.readByte()) {
      case WOVEN -> LambdaSite.read(in).factory().invokeWithArguments(in.remainingChildren());
      case CONSTANT -> CONSTANTS.get(in.readByte());
      default -> readSerialized(in);
    };
  }

  private static Object readSerialized(Source in) throws Throwable {
    SerializedLambda lambda =
        new SerializedLambda(
            in.types.named(in.readText()),
            in.readText(),
            in.readText(),
            in.readText(),
            in.readByte(),
            in.readText(),
            in.readText(),
            in.readText(),
            in.readText(),
            in.remainingChildren());
    return requireNonNull(SerialHooks.readResolve(SerializedLambda.class)).invoke(lambda);
  }
}
