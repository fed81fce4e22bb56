package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;

/** A method, followed for one combination of arguments. */
final class Activation {
  final Member member;
  final List<Refs> arguments;

  /** Tells apart the objects that the method makes for different callers. */
  final Object context;

  /** Only the last look at an instruction counts, as only that one saw all of its operands. */
  final Map<AbstractInsnNode, Site> sites = new LinkedHashMap<>();

  Refs result = Refs.NONE;
  int lastRound;
  boolean running;

  /** Whether a recursive call took {@link #result} before it was complete. */
  boolean resultTakenEarly;

  Activation(Member member, List<Refs> arguments, Object context) {
    this.member = member;
    this.arguments = arguments;
    this.context = context;
  }

  Site enter(AbstractInsnNode insn) {
    Site site = new Site(this, insn);
    sites.put(insn, site);
    return site;
  }
}
