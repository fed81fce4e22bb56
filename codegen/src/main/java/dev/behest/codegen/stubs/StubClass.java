package dev.behest.codegen.stubs;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.behest.codegen.classes.StubNames;
import dev.behest.codegen.stubs.SourceProcedure.Operand;
import dev.behest.hook.Bridge;
import dev.behest.hook.CallSite;
import dev.behest.hook.Hooks;
import dev.behest.hook.Index;
import dev.behest.hook.Procedure;
import dev.behest.hook.Scope;
import dev.behest.hook.Stub;
import dev.behest.hook.Unready;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Generated;
import javax.lang.model.element.TypeElement;

/** The source of one {@code FooOrders} class. */
final class StubClass {
  private static final List<TypeName> INT_TYPES =
      List.of(TypeName.BYTE, TypeName.SHORT, TypeName.CHAR, TypeName.INT);

  /** A stub repeats its procedure's types, and whatever javac has to say of them. */
  private static final CodeBlock SUPPRESSED =
      Stream.of(
              "rawtypes", "unchecked", "varargs", "deprecation", "removal", "overloads", "exports")
          .map(warning -> CodeBlock.of("$S", warning))
          .collect(CodeBlock.joining(", "));

  private final ClassName name;
  private final TypeElement owner;
  private final List<SourceProcedure> procedures;
  private final NameAllocator members = new NameAllocator();

  StubClass(ClassName name, TypeElement owner, List<SourceProcedure> procedures) {
    this.name = name;
    this.owner = owner;
    this.procedures = procedures;
  }

  JavaFile toFile() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addOriginatingElement(owner)
            .addJavadoc("The stubs, invokers and index of $L.\n", owner.getSimpleName())
            .addAnnotation(annotation(Generated.class, OrderProcessor.class.getName()).build())
            .addAnnotation(
                AnnotationSpec.builder(SuppressWarnings.class)
                    .addMember("value", "{$L}", SUPPRESSED)
                    .build())
            .addModifiers(PUBLIC, FINAL)
            .addSuperinterface(Index.class)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(PUBLIC).build());
    TypedStubs typed = new TypedStubs(name);
    List<CodeBlock> index = new ArrayList<>();
    for (SourceProcedure procedure : procedures) {
      MethodSpec bridge = bridge(procedure);
      MethodSpec invoker = invoker(procedure, bridge);
      FieldSpec entry = entry(procedure, invoker);
      type.addField(entry).addMethods(List.of(stub(procedure, entry), invoker, bridge));
      MethodSpec forApplications = typed.of(procedure, entry);
      if (forApplications != null) {
        type.addMethod(forApplications);
      }
      index.add(CodeBlock.of("$N", entry));
    }
    type.addMethod(
        MethodSpec.methodBuilder("procedures")
            .addAnnotation(Override.class)
            .addModifiers(PUBLIC)
            .returns(ParameterizedTypeName.get(List.class, Procedure.class))
            .addStatement("return $T.of($L)", List.class, CodeBlock.join(index, ", "))
            .build());
    return JavaFile.builder(name.packageName(), type.build()).build();
  }

  private FieldSpec entry(SourceProcedure procedure, MethodSpec invoker) {
    CodeBlock parameters =
        procedure.operands().stream()
            .map(
                operand ->
                    CodeBlock.of(
                        "new $T($S, $T.$L)",
                        Procedure.Parameter.class,
                        operand.name(),
                        Procedure.Mode.class,
                        operand.mode()))
            .collect(CodeBlock.joining(",$W"));
    return FieldSpec.builder(
            Procedure.class, members.newName(procedure.name() + "Entry"), PRIVATE, STATIC, FINAL)
        .initializer(
            "new $T($S,$W$L,$W$T.of($L),$W$T::$N)",
            Procedure.class,
            procedure.key(),
            procedure.order().attempts(),
            List.class,
            parameters,
            name,
            invoker)
        .build();
  }

  /** Takes the arguments, then a shadow for each, then the scope and the call site. */
  private MethodSpec stub(SourceProcedure procedure, FieldSpec entry) {
    List<Operand> operands = procedure.operands();
    String stamp =
        StubNames.stamp(
            procedure.order().attempts(), operands.stream().map(Operand::mode).toList());
    MethodSpec.Builder stub =
        MethodSpec.methodBuilder(members.newName(procedure.name()))
            .addAnnotation(
                annotation(Stub.class, procedure.signature())
                    .addMember("stamp", "$S", stamp)
                    .build())
            .addModifiers(PUBLIC, STATIC)
            .returns(Unready.class);
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      stub.addParameter(operands.get(i).type(), "value" + i);
      arguments.add(CodeBlock.of("shadow$1L != null ? shadow$1L : value$1L", i));
    }
    for (int i = 0; i < operands.size(); i++) {
      stub.addParameter(Unready.class, "shadow" + i);
    }
    return stub.addParameter(Scope.class, "scope")
        .addParameter(CallSite.class, "site")
        .addStatement(
            "return scope.order($N, new $T[] {$L}, site)",
            entry,
            Object.class,
            CodeBlock.join(arguments, ", "))
        .build();
  }

  private MethodSpec invoker(SourceProcedure procedure, MethodSpec bridge) {
    List<CodeBlock> arguments = new ArrayList<>();
    for (Operand operand : procedure.operands()) {
      arguments.add(unbox(operand.type(), CodeBlock.of("arguments[$L]", arguments.size())));
    }
    CodeBlock call = CodeBlock.of("$N($L)", bridge, CodeBlock.join(arguments, ", "));
    MethodSpec.Builder invoker =
        MethodSpec.methodBuilder(members.newName(procedure.name() + "Invoker"))
            .addModifiers(PRIVATE, STATIC)
            .returns(Object.class)
            .addParameter(Object[].class, "arguments");
    if (procedure.returnType().equals(TypeName.VOID)) {
      return invoker.addStatement(call).addStatement("return null").build();
    }
    return invoker.addStatement("return $L", call).build();
  }

  private static CodeBlock unbox(TypeName type, CodeBlock boxed) {
    if (INT_TYPES.contains(type)) {
      // Bytecode has no instruction for widening these, so the box may be of a narrower type.
      CodeBlock value = CodeBlock.of("$T.intOf($L)", Hooks.class, boxed);
      return type.equals(TypeName.INT) ? value : CodeBlock.of("($T) $L", type, value);
    }
    if (type.equals(TypeName.BOOLEAN)) {
      return CodeBlock.of("$T.intOf($L) != 0", Hooks.class, boxed);
    }
    return type.equals(ClassName.OBJECT) ? boxed : CodeBlock.of("($T) $L", type, boxed);
  }

  private MethodSpec bridge(SourceProcedure procedure) {
    MethodSpec.Builder bridge =
        MethodSpec.methodBuilder(members.newName(procedure.name() + "Bridge"))
            .addAnnotation(annotation(Bridge.class, procedure.key()).build())
            .addModifiers(PRIVATE, STATIC)
            .returns(procedure.returnType())
            .addStatement("throw new $T($S)", LinkageError.class, "Not loaded by Behest");
    List<Operand> operands = procedure.operands();
    for (int i = 0; i < operands.size(); i++) {
      bridge.addParameter(operands.get(i).type(), "value" + i);
    }
    return bridge.build();
  }

  private static AnnotationSpec.Builder annotation(Class<?> type, String value) {
    return AnnotationSpec.builder(type).addMember("value", "$S", value);
  }
}
