package dev.behest.codegen.stubs;

import dev.behest.Data;
import dev.behest.InOut;
import dev.behest.Order;
import dev.behest.Out;
import dev.behest.Streamed;
import java.io.File;
import java.nio.file.Path;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/**
 * Reports every misuse of the annotations, each on its own element and with a tag to search for.
 */
final class ProcedureChecks {
  /** A stub has two parameters for each of these, and a method may have 255 words of them. */
  private static final int MAX_PARAMETERS = 80;

  private static final Set<String> IMMUTABLE_TYPES =
      Set.of(
          "java.lang.String",
          "java.lang.Boolean",
          "java.lang.Character",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double");

  private final ProcessingEnvironment environment;
  private int errors;

  ProcedureChecks(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  /** Returns whether the procedure is sound. */
  boolean check(SourceProcedure procedure) {
    int before = errors;
    ExecutableElement method = procedure.method();
    Order order = procedure.order();
    if (order.attempts() < 1) {
      error(method, "OrderAttempts", "attempts must be at least 1.");
    }
    if (order.timeout() < 0) {
      error(method, "OrderTimeout", "timeout is in seconds, and must not be negative.");
    }
    if (order.memory() < 0) {
      error(method, "OrderMemory", "memory is in megabytes, and must not be negative.");
    }
    if (order.main() && !procedure.isStatic()) {
      error(method, "MainNotStatic", "A procedure with main = true must be static.");
    }
    if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
      error(
          method,
          "SynchronizedOrder",
          "A procedure may run on any client, so no lock can guard it. Remove synchronized.");
    }
    if (method.getParameters().size() > MAX_PARAMETERS) {
      error(
          method,
          "TooManyParameters",
          "A procedure may have " + MAX_PARAMETERS + " parameters. Group some in a record.");
    }
    method.getParameters().forEach(this::checkMarks);
    return errors == before;
  }

  void checkMarksOutsideProcedures(RoundEnvironment round) {
    for (Element parameter :
        round.getElementsAnnotatedWithAny(Set.of(InOut.class, Out.class, Streamed.class))) {
      Element method = parameter.getEnclosingElement();
      // A plain method may pass its parameter on to a procedure, and mark it for the reader.
      if (parameter.getKind() == ElementKind.PARAMETER
          && method != null
          && method.getAnnotation(Order.class) == null) {
        environment
            .getMessager()
            .printWarning(
                "[MarkWithoutOrder] This mark has no effect, as the method is not marked @Order.",
                parameter);
      }
    }
  }

  private void checkMarks(VariableElement parameter) {
    boolean inOut = parameter.getAnnotation(InOut.class) != null;
    boolean out = parameter.getAnnotation(Out.class) != null;
    String type = environment.getTypeUtils().erasure(parameter.asType()).toString();
    if (inOut && out) {
      error(parameter, "TwoMarks", "Mark a parameter @InOut or @Out, not both.");
    } else if (inOut
        && (parameter.asType().getKind().isPrimitive() || IMMUTABLE_TYPES.contains(type))) {
      error(
          parameter,
          "InOutImmutable",
          "@InOut needs an object that can change, and no "
              + type
              + " can. Return the new value, or use @Out Data.");
    } else if (out
        && !Set.of(Data.class.getName(), Path.class.getName(), File.class.getName())
            .contains(type)) {
      error(
          parameter,
          "OutNotData",
          "@Out is for a Data, Path or File parameter, not for "
              + type
              + ". Use @InOut to change an object.");
    } else if (parameter.getAnnotation(Streamed.class) != null
        && (inOut || out || !type.equals(Path.class.getName()))) {
      error(parameter, "StreamedNotPath", "@Streamed is for a Path that the procedure only reads.");
    }
  }

  private void error(Element where, String tag, String message) {
    errors++;
    environment.getMessager().printError("[" + tag + "] " + message, where);
  }
}
