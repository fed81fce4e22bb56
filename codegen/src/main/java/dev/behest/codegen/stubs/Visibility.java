package dev.behest.codegen.stubs;

import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** What another class in a procedure's package can say of it. */
record Visibility(SourceProcedure procedure) {
  /** Whether one method can declare these variables, and name every type of the procedure's. */
  boolean isCallable(List<TypeParameterElement> variables) {
    ExecutableElement method = procedure.method();
    JavaFileObject file = elements().getFileObjectOf(procedure.owner());
    return (file == null || file.getKind() == JavaFileObject.Kind.SOURCE)
        && isVisible(method)
        && (procedure.isStatic() || canName(procedure.owner().asType()))
        && variables.stream().map(Object::toString).distinct().count() == variables.size()
        && variables.stream().flatMap(it -> it.getBounds().stream()).allMatch(this::canName)
        && method.getParameters().stream().map(Element::asType).allMatch(this::canName)
        && canName(method.getReturnType());
  }

  boolean isPublic() {
    return andEnclosing(procedure.method()).allMatch(it -> it.getModifiers().contains(PUBLIC));
  }

  private boolean canName(@Nullable TypeMirror type) {
    return type == null
        || switch (type.getKind()) {
          case ARRAY -> canName(((ArrayType) type).getComponentType());
          case WILDCARD ->
              canName(((WildcardType) type).getExtendsBound())
                  && canName(((WildcardType) type).getSuperBound());
          case DECLARED ->
              isVisible(((DeclaredType) type).asElement())
                  && andEnclosing(((DeclaredType) type).asElement()).noneMatch(this::mayBeCompact)
                  && canName(((DeclaredType) type).getEnclosingType())
                  && ((DeclaredType) type).getTypeArguments().stream().allMatch(this::canName);
          case ERROR -> false;
          default -> true;
        };
  }

  private boolean isVisible(Element element) {
    boolean isNeighbour =
        elements().getPackageOf(element).equals(elements().getPackageOf(procedure.owner()));
    return andEnclosing(element)
        .allMatch(
            it ->
                it.getModifiers().contains(PUBLIC)
                    || (isNeighbour && !it.getModifiers().contains(PRIVATE)));
  }

  /**
   * The class of a compact source file cannot be named. The compiler tells it only by its shape.
   */
  private boolean mayBeCompact(Element type) {
    return type.getKind() == ElementKind.CLASS
        && type.getModifiers().equals(Set.of(Modifier.FINAL))
        && type.getEnclosingElement() instanceof PackageElement around
        && around.isUnnamed()
        && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .allMatch(it -> elements().getOrigin(it) == Elements.Origin.MANDATED)
        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .anyMatch(it -> it.getSimpleName().contentEquals("main"));
  }

  private static Stream<Element> andEnclosing(Element element) {
    return Stream.iterate(
        element,
        it -> it.getKind() != ElementKind.PACKAGE,
        it -> requireNonNull(it.getEnclosingElement()));
  }

  private Elements elements() {
    return procedure.environment().getElementUtils();
  }
}
