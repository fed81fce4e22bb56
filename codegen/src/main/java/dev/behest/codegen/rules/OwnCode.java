package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.OwnClasses;
import dev.behest.codegen.files.FileUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The program's {@link OwnClasses own classes}. Nothing else is followed, which bounds the work
 * whatever the libraries. Not thread safe.
 */
final class OwnCode {
  /** A static or instance field, and the class that declares it. */
  record Field(ClassNode owner, FieldNode node) {
    String key() {
      return owner.name + "." + node.name;
    }
  }

  final Classes classes;
  final Effort effort = new Effort();
  private final Set<String> names;
  private final Map<MethodNode, DeclaredProcedure> procedures = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Map<String, List<String>> concreteSubtypes = new HashMap<>();

  OwnCode(
      Classes classes,
      List<Path> jars,
      List<DeclaredProcedure> declared,
      @Nullable String mainClass)
      throws IOException {
    this.classes = classes;
    this.names = OwnClasses.of(jars, declared, mainClass);
    for (DeclaredProcedure procedure : declared) {
      if (!FileUse.concerns(classes, procedure)
          || FileUse.of(classes, procedure).plainBecause() == null) {
        procedures.put(procedure.method(), procedure);
      }
    }
  }

  boolean has(String name) {
    return names.contains(name);
  }

  boolean hasBody(Member member) {
    return has(member.owner().name) && member.method().instructions.size() > 0;
  }

  List<Member> methods() {
    List<Member> methods = new ArrayList<>();
    for (String name : names) {
      ClassNode node = classes.find(name);
      if (node != null) {
        node.methods.forEach(method -> methods.add(new Member(node, method)));
      }
    }
    return methods;
  }

  /** Returns null unless calls to the method are orders. */
  @Nullable DeclaredProcedure procedure(MethodNode method) {
    return procedures.get(method);
  }

  /** Returns null unless one of the program's classes declares the field. */
  @Nullable Field field(String owner, String name) {
    ClassNode type = has(owner) ? classes.find(owner) : null;
    if (type == null) {
      return null;
    }
    for (FieldNode field : type.fields) {
      if (field.name.equals(name)) {
        return new Field(type, field);
      }
    }
    Field inherited = null;
    for (int i = 0; inherited == null && i < type.interfaces.size(); i++) {
      inherited = field(type.interfaces.get(i), name);
    }
    return inherited != null ? inherited : field(type.superName, name);
  }

  /** The type itself is among them. */
  Set<String> supertypes(String name) {
    Set<String> all = supertypes.get(name);
    if (all == null) {
      all = new HashSet<>(Set.of(name));
      supertypes.put(name, all);
      ClassNode node = name.startsWith("[") ? null : classes.find(name);
      if (node != null && node.superName != null) {
        all.addAll(supertypes(node.superName));
        for (String implemented : node.interfaces) {
          all.addAll(supertypes(implemented));
        }
      }
    }
    return all;
  }

  /** The program's classes that an object of this type can have. */
  List<String> concreteSubtypes(String type) {
    return concreteSubtypes.computeIfAbsent(
        type,
        _ ->
            names.stream()
                .filter(name -> supertypes(name).contains(type) && !is(name, Opcodes.ACC_ABSTRACT))
                .toList());
  }

  boolean is(String type, int access) {
    ClassNode node = classes.find(type);
    return node != null && (node.access & access) != 0;
  }
}
