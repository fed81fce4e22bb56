package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * All that one method reaches, with what each instruction there may refer to.
 *
 * <p>A method is followed anew for each combination of arguments, so a helper that sorts a copy for
 * one caller is not blamed for another's. Variables are followed in program order; fields are not,
 * and the whole is repeated until the {@link Heap} stops growing.
 *
 * <p>The one result is read in two ways. An error needs a write whose target can be nothing but
 * borrowed. A proof needs that no write may touch a parameter, and that no parameter escapes. What
 * lies between is left to the check at the end of each order.
 */
final class Reach {
  private static final int DEEPEST_CALL = 40;

  private final OwnCode code;
  private final Heap heap = new Heap();
  private final Calls calls;

  private final Map<List<Object>, Activation> activations = new HashMap<>();
  private final Activation root;
  private final int deepest;
  private final long effortLimit;
  private int depth;
  private int round;
  private boolean settled;
  private boolean abandoned;

  private Reach(OwnCode code, Member member, List<Refs> arguments, int deepest) {
    this.code = code;
    this.deepest = deepest;
    effortLimit = code.effort.limit();
    root = new Activation(member, arguments, member.method());
    calls = new Calls(this, code, heap);
  }

  static Reach of(OwnCode code, DeclaredProcedure procedure) {
    List<Refs> arguments = new ArrayList<>();
    int variable = 0;
    for (Type type : procedure.operands()) {
      int index = arguments.size();
      Ref parameter = new Ref(Ref.Kind.PARAMETER, nameOf(procedure, index, variable), null);
      arguments.add(
          (procedure.modes().get(index) == Mode.IN ? Refs.of(parameter) : Refs.UNKNOWN).as(type));
      variable += type.getSize();
    }
    return of(code, new Member(procedure.owner(), procedure.method()), arguments);
  }

  /** Follows a method that may write its arguments. */
  static Reach of(OwnCode code, Member member) {
    int count = Type.getArgumentCount(member.method().desc);
    List<Refs> arguments = new ArrayList<>();
    for (int i = member.is(Opcodes.ACC_STATIC) ? 0 : -1; i < count; i++) {
      arguments.add(Refs.UNKNOWN);
    }
    return of(code, member, arguments);
  }

  private static Reach of(OwnCode code, Member member, List<Refs> arguments) {
    Reach whole = new Reach(code, member, arguments, DEEPEST_CALL).solve();
    // Half a result could blame the innocent, so too large a program is followed less far.
    return whole.abandoned ? new Reach(code, member, arguments, 2).solve() : whole;
  }

  private static String nameOf(DeclaredProcedure procedure, int index, int variable) {
    if (!procedure.isStatic() && index == 0) {
      return "this";
    }
    MethodNode method = procedure.method();
    int position = procedure.isStatic() ? index : index - 1;
    if (method.parameters != null && method.parameters.get(position).name != null) {
      return "parameter " + method.parameters.get(position).name;
    }
    if (method.localVariables != null) {
      for (LocalVariableNode local : method.localVariables) {
        if (local.index == variable) {
          return "parameter " + local.name;
        }
      }
    }
    return "parameter " + (position + 1);
  }

  private Reach solve() {
    abandoned = root.member.method().instructions.size() == 0;
    while (!settled && !abandoned) {
      round++;
      int before = heap.growth();
      settled = true;
      run(root);
      settled &= heap.growth() == before;
    }
    return this;
  }

  boolean provesParametersUnwritten() {
    return !abandoned && !heap.isParameterAtRisk();
  }

  Refs result() {
    return root.result;
  }

  /** Gives each site, with the site in the first method that leads to it. */
  void forEachSite(BiConsumer<Site, Site> action) {
    Set<Activation> seen = new HashSet<>();
    for (Site origin : abandoned ? List.<Site>of() : root.sites.values()) {
      Deque<Site> next = new ArrayDeque<>(List.of(origin));
      while (!next.isEmpty()) {
        Site site = next.pop();
        action.accept(site, origin);
        for (Activation callee : site.callees) {
          if (seen.add(callee)) {
            next.addAll(callee.sites.values());
          }
        }
      }
    }
  }

  boolean canGoDeeper() {
    return depth < deepest && !abandoned;
  }

  Activation follow(Site site, Member member, List<Refs> arguments) {
    MethodNode method = member.method();
    boolean makes = method.name.equals("<init>") || Refs.canChange(Type.getReturnType(method.desc));
    Object context = makes ? site.insn : method;
    Activation activation =
        activations.computeIfAbsent(
            List.of(method, context, arguments), _ -> new Activation(member, arguments, context));
    if (activation.running) {
      activation.resultTakenEarly = true;
    } else if (activation.lastRound != round) {
      run(activation);
    }
    return activation;
  }

  private void run(Activation activation) {
    MethodNode method = activation.member.method();
    abandoned |= code.effort.spend(method.instructions.size()) > effortLimit;
    if (activation.member.is(Opcodes.ACC_SYNCHRONIZED) && !activation.arguments.isEmpty()) {
      heap.escape(activation.arguments.getFirst()); // A shared copy would share its lock.
    }
    Refs before = activation.result;
    activation.lastRound = round;
    activation.running = true;
    depth++;
    try {
      new Analyzer<>(new RefInterpreter(code, heap, calls, activation))
          .analyze(activation.member.owner().name, method);
    } catch (AnalyzerException e) {
      abandoned = true; // The JVM will say what is wrong with the class.
    }
    depth--;
    activation.running = false;
    settled &= !activation.resultTakenEarly || before.equals(activation.result);
  }
}
