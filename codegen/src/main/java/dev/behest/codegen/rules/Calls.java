package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.hook.Procedure.Mode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Finds the code that a call runs, and returns what it may return. */
final class Calls {
  final Callbacks callbacks;

  private final Reach reach;
  private final OwnCode code;
  private final Heap heap;
  private final OutsideCalls outside;

  Calls(Reach reach, OwnCode code, Heap heap) {
    this.reach = reach;
    this.code = code;
    this.heap = heap;
    callbacks = new Callbacks(this, code, heap);
    outside = new OutsideCalls(code, heap, callbacks);
  }

  Refs call(Site site, Call call) {
    Member declared = code.has(call.owner()) ? resolve(call.owner(), call) : null;
    if (call.isStatic()
        || call.opcode() == Opcodes.INVOKESPECIAL
        || (declared != null && declared.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL))
        || (declared != null && code.is(call.owner(), Opcodes.ACC_FINAL))) {
      return enter(site, declared, call);
    }
    Refs result = Refs.NONE;
    // A string or a box is a receiver too, though it has no ref.
    boolean classUnknown = call.first().all.isEmpty() && !code.has(call.owner());
    for (Ref receiver : call.first().all) {
      if (receiver.lambda != null && receiver.lambda.name.equals(call.name())) {
        result = result.or(callbacks.runLambda(site, receiver, call.rest()));
      } else if (receiver.kind == Ref.Kind.MADE && code.has(receiver.name)) {
        result = result.or(enter(site, resolve(receiver.name, call), call.on(Refs.of(receiver))));
      } else {
        classUnknown = true;
      }
    }
    if (!classUnknown) {
      return result;
    }
    // The made ones stay among the receivers, or a write would seem sure to hit the others.
    return result.or(
        code.has(call.owner()) ? enterOverrides(site, call) : outside.call(site, call));
  }

  private Refs enterOverrides(Site site, Call call) {
    Refs result = Refs.NONE;
    Set<Object> entered = new HashSet<>();
    for (String type : code.concreteSubtypes(call.owner())) {
      Member target = resolve(type, call);
      if (target != null && entered.add(target.method())) {
        result = result.or(enter(site, target, call));
      }
    }
    if (!hasOnlyOwnClasses(call)) {
      heap.escape(call.rest());
      for (Ref receiver : call.first().all) {
        if (receiver.kind == Ref.Kind.MADE) {
          heap.escape(Refs.of(receiver));
        }
      }
      result = result.or(entered.isEmpty() ? Refs.UNKNOWN : Refs.UNSEEN);
    }
    return result;
  }

  /**
   * {@link Proofs#covers} vouches for the classes of a parameter's objects, though not for its
   * enums and immutable records, which only an open interface could hide.
   */
  private boolean hasOnlyOwnClasses(Call call) {
    ClassNode owner = code.classes.find(call.owner());
    return owner != null
        && (call.opcode() != Opcodes.INVOKEINTERFACE || owner.permittedSubclasses != null)
        && call.first().all.stream().allMatch(ref -> ref.kind == Ref.Kind.PARAMETER);
  }

  private @Nullable Member resolve(String type, Call call) {
    return code.classes.resolve(type, call.name(), call.descriptor());
  }

  private Refs enter(Site site, @Nullable Member target, Call call) {
    if (target == null || !code.hasBody(target)) {
      String owner = target == null ? call.owner() : target.owner().name;
      return outside.call(
          site, new Call(call.opcode(), owner, call.name(), call.descriptor(), call.operands()));
    }
    if (!reach.canGoDeeper()) {
      return outside.unseen(call);
    }
    if (!call.isStatic()
        && !target.is(Opcodes.ACC_PRIVATE)
        && (target.owner().access & Opcodes.ACC_INTERFACE) != 0) {
      heap.escape(call.operands()); // Another interface may have a more specific default.
    }
    // Even a procedure is followed, since a call to it can be a plain call.
    Activation callee = reach.follow(site, target, call.operands());
    DeclaredProcedure procedure = code.procedure(target.method());
    if (procedure == null) {
      site.callees.add(callee);
      return callee.result;
    }
    for (int i = 0; i < call.operands().size(); i++) {
      if (procedure.modes().get(i) != Mode.IN) {
        site.write(call.operands().get(i), Site.How.PASSES_ON);
        heap.store(call.operands().get(i), Heap.ELEMENTS, Refs.NONE);
      }
    }
    return callee.result.or(Refs.UNKNOWN); // An order's result is a copy.
  }
}
