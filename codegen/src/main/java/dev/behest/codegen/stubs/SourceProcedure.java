package dev.behest.codegen.stubs;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.behest.InOut;
import dev.behest.Order;
import dev.behest.Out;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** A method marked {@code @Order}, as the compiler sees it. */
record SourceProcedure(ExecutableElement method, ProcessingEnvironment environment) {
  /** A parameter, or {@code this}, with the type that generated code can give it. */
  record Operand(String name, TypeName type, Mode mode) {}

  TypeElement owner() {
    return (TypeElement) requireNonNull(method.getEnclosingElement());
  }

  Order order() {
    return requireNonNull(method.getAnnotation(Order.class));
  }

  String name() {
    return method.getSimpleName().toString();
  }

  boolean isStatic() {
    return method.getModifiers().contains(Modifier.STATIC);
  }

  boolean isResolved() {
    return isResolved(method.getReturnType())
        && method.getParameters().stream().allMatch(parameter -> isResolved(parameter.asType()));
  }

  private boolean isResolved(TypeMirror type) {
    return elementType(erase(type)).getKind() != TypeKind.ERROR;
  }

  /** The name and descriptor, as in the class file. */
  String signature() {
    return method.getParameters().stream()
            .map(parameter -> descriptor(erase(parameter.asType())))
            .collect(Collectors.joining("", name() + "(", ")"))
        + descriptor(erase(method.getReturnType()));
  }

  /** Those of its parameters, after that of {@code this}. */
  String operandDescriptors() {
    String signature = signature();
    return (isStatic() ? "(" : "(" + descriptor(erase(owner().asType())))
        + signature.substring(signature.indexOf('(') + 1, signature.indexOf(')'));
  }

  String key() {
    return environment.getElementUtils().getBinaryName(owner()) + "." + signature();
  }

  TypeName returnType() {
    return nameable(method.getReturnType());
  }

  List<Operand> operands() {
    List<Operand> operands = new ArrayList<>();
    if (!isStatic()) {
      operands.add(new Operand("this", nameable(owner().asType()), Mode.IN));
    }
    for (VariableElement parameter : method.getParameters()) {
      operands.add(
          new Operand(
              parameter.getSimpleName().toString(), nameable(parameter.asType()), mode(parameter)));
    }
    return operands;
  }

  private static Mode mode(VariableElement parameter) {
    if (parameter.getAnnotation(InOut.class) != null) {
      return Mode.IN_OUT;
    }
    return parameter.getAnnotation(Out.class) != null ? Mode.OUT : Mode.IN;
  }

  /** The erased type if it is public, so that any other file may name it, else {@code Object}. */
  private TypeName nameable(TypeMirror type) {
    TypeMirror erased = erase(type);
    if (elementType(erased) instanceof DeclaredType declared) {
      for (Element e = declared.asElement();
          e instanceof TypeElement;
          e = e.getEnclosingElement()) {
        if (!e.getModifiers().contains(Modifier.PUBLIC)) {
          return ClassName.OBJECT;
        }
      }
    }
    return TypeName.get(erased);
  }

  private TypeMirror erase(TypeMirror type) {
    return type.getKind() == TypeKind.VOID ? type : environment.getTypeUtils().erasure(type);
  }

  private static TypeMirror elementType(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY
        ? elementType(((ArrayType) type).getComponentType())
        : type;
  }

  private String descriptor(TypeMirror type) {
    return switch (type.getKind()) {
      case VOID -> "V";
      case BOOLEAN -> "Z";
      case BYTE -> "B";
      case CHAR -> "C";
      case SHORT -> "S";
      case INT -> "I";
      case LONG -> "J";
      case FLOAT -> "F";
      case DOUBLE -> "D";
      case ARRAY -> "[" + descriptor(((ArrayType) type).getComponentType());
      default -> {
        TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
        String name = environment.getElementUtils().getBinaryName(element).toString();
        yield "L" + name.replace('.', '/') + ";";
      }
    };
  }
}
