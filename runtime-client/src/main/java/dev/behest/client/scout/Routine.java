package dev.behest.client.scout;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Loops;
import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.effects.ControlFlow;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** One of the job's methods, unwoven, as scouts run it. */
final class Routine {
  final Member member;
  final Class<?> owner;
  final AbstractInsnNode[] code;
  final boolean leadsToOrder;

  /** What each instruction refers to, once resolved. Racing threads resolve it alike. */
  final @Nullable Object[] links;

  private final JobCode job;
  private @Nullable Loops loops;

  Routine(JobCode job, Member member, Class<?> owner) {
    this.job = job;
    this.member = member;
    this.owner = owner;
    this.code = member.method().instructions.toArray();
    this.links = new Object[code.length];
    this.leadsToOrder = job.leadsToOrder(member.method());
  }

  synchronized Loops loops() {
    try {
      if (loops == null) {
        String name = member.owner().name;
        loops = new Loops(job, name, member.method(), new ControlFlow(name, member.method()));
      }
      return loops;
    } catch (AnalyzerException e) {
      throw new Unknown.Skip();
    }
  }

  /** Whether a loop that makes orders starts there. */
  boolean isHeadOfLoop(int index) {
    if (links[index] == null) {
      Span loop = loops().loopOf(index);
      links[index] = loop != null && loop.first() == index;
    }
    return Boolean.TRUE.equals(links[index]);
  }

  int indexOf(LabelNode label) {
    return member.method().instructions.indexOf(label);
  }

  int indexOfCall(int number) {
    AbstractInsnNode call =
        Arrays.stream(code)
            .filter(MethodInsnNode.class::isInstance)
            .skip(number)
            .findFirst()
            .orElseThrow();
    return member.method().instructions.indexOf(call);
  }

  String placeOf(int index) {
    String file = member.owner().sourceFile;
    return file == null
        ? owner.getName() + "." + member.method().name
        : file + ":" + Instructions.lineOf(code[index]);
  }
}
