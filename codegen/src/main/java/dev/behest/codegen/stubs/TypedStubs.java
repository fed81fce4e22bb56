package dev.behest.codegen.stubs;

import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.behest.Behest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** The methods of a {@code FooOrders} class that an application calls, with a {@link Behest}. */
final class TypedStubs {
  private final ClassName stubs;
  private final Set<String> signatures = new HashSet<>();

  TypedStubs(ClassName stubs) {
    this.stubs = stubs;
  }

  /** Returns null if no other class could call the procedure, or no source will. */
  @Nullable MethodSpec of(SourceProcedure procedure, FieldSpec entry) {
    ExecutableElement method = procedure.method();
    List<TypeParameterElement> variables = typeVariables(procedure);
    Visibility visibility = new Visibility(procedure);
    if (!visibility.isCallable(variables)) {
      return null;
    }
    NameAllocator names = new NameAllocator();
    names.newName(entry.name());
    List<ParameterSpec> operands = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      String name = names.newName(parameter.getSimpleName().toString());
      operands.add(ParameterSpec.builder(TypeName.get(parameter.asType()), name).build());
    }
    if (!procedure.isStatic()) {
      TypeName self = TypeName.get(procedure.owner().asType());
      operands.addFirst(ParameterSpec.builder(self, names.newName("self")).build());
    }
    String behest = names.newName("behest");
    MethodSpec.Builder stub =
        MethodSpec.methodBuilder(freeName(procedure))
            .addJavadoc("Makes an order of $L, and returns its future.\n", procedure.name())
            .addModifiers(visibility.isPublic() ? List.of(PUBLIC, STATIC) : List.of(STATIC))
            .addTypeVariables(variables.stream().map(TypeVariableName::get).toList())
            .returns(
                ParameterizedTypeName.get(
                    ClassName.get(CompletableFuture.class),
                    TypeName.get(method.getReturnType()).box()))
            .addParameter(Behest.class, behest)
            .addParameters(operands)
            .varargs(method.isVarArgs());
    if (method.getAnnotation(SafeVarargs.class) != null) {
      stub.addAnnotation(SafeVarargs.class);
    }
    return stub.addStatement(
            "return $N.order($T.class, $N, new $T[] {$L})",
            behest,
            stubs,
            entry,
            Object.class,
            operands.stream().map(it -> CodeBlock.of("$N", it)).collect(CodeBlock.joining(", ")))
        .build();
  }

  /** With its {@code this}, an instance method may come to look like a static one. */
  private String freeName(SourceProcedure procedure) {
    String name = procedure.name();
    while (!signatures.add(name + procedure.operandDescriptors())) {
      name += "_";
    }
    return name;
  }

  /** Its own, and for an instance method those of the classes around it. */
  private static List<TypeParameterElement> typeVariables(SourceProcedure procedure) {
    List<TypeParameterElement> variables = new ArrayList<>(procedure.method().getTypeParameters());
    Element inner = procedure.method();
    while (!inner.getModifiers().contains(STATIC)
        && inner.getEnclosingElement() instanceof TypeElement outer) {
      variables.addAll(0, outer.getTypeParameters());
      inner = outer;
    }
    return variables;
  }
}
