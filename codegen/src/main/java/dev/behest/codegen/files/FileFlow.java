package dev.behest.codegen.files;

import static dev.behest.codegen.files.Source.BESIDE_INPUT;
import static dev.behest.codegen.files.Source.INPUT;
import static dev.behest.codegen.files.Source.OTHER;
import static dev.behest.codegen.files.Source.OUTPUT;
import static java.util.Objects.requireNonNullElse;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.OwnClasses;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** Follows the names of files through a procedure and the methods that it calls. */
final class FileFlow {
  private static final int MOST_METHODS = 300;
  private static final int MOST_DEPTH = 8;

  private record Context(MethodNode method, List<Integer> operands) {}

  private final Classes classes;
  private final Map<Context, Integer> results = new HashMap<>();
  private final Set<FileUse.Site> byName = new LinkedHashSet<>();

  /** The first place of each use. */
  private final Map<WholeNames.Use, String> wholeNames = new EnumMap<>(WholeNames.Use.class);

  private @Nullable String plainBecause;
  private boolean startsPrograms;
  private boolean keepsOutput;
  private boolean makesDirectories;
  private int depth;

  FileFlow(Classes classes) {
    this.classes = classes;
  }

  FileUse follow(DeclaredProcedure procedure) {
    List<Integer> operands = new ArrayList<>();
    for (Type type : procedure.operands()) {
      boolean isMarked = procedure.modes().get(operands.size()) != Mode.IN;
      operands.add(
          FileCalls.isFile(type)
              ? (isMarked ? OUTPUT : INPUT) | Source.PATH
              : Source.unknown(type));
    }
    int result = follow(new Member(procedure.owner(), procedure.method()), operands);
    if ((result & ~Source.WHOLE) == BESIDE_INPUT
        && FileCalls.isFile(Type.getReturnType(procedure.method().desc))
        && plainBecause == null) {
      plainBecause = "returns a path beside a file that it is given";
    }
    String spelled =
        wholeNames.getOrDefault(
            WholeNames.Use.EXAMINES, startsPrograms ? null : wholeNames.get(WholeNames.Use.WRITES));
    if (plainBecause == null && spelled != null && FileUse.takesFiles(classes, procedure)) {
      plainBecause =
          "uses a file's whole path as data, and that differs on a client (%s)".formatted(spelled);
    }
    return new FileUse(
        plainBecause, List.copyOf(byName), startsPrograms, keepsOutput, makesDirectories);
  }

  /** Returns the sources of what it returns. */
  private int follow(Member member, List<Integer> operands) {
    MethodNode method = member.method();
    Context context = new Context(method, operands);
    int result = Source.unknown(Type.getReturnType(method.desc));
    if (depth == MOST_DEPTH
        || results.size() >= MOST_METHODS
        || method.instructions.size() == 0
        || results.putIfAbsent(context, result) != null) {
      return results.getOrDefault(context, result);
    }
    depth++;
    try {
      Frame<Source>[] frames = new SourceAnalyzer(operands).analyze(member.owner().name, method);
      result = 0;
      for (int i = 0; i < frames.length; i++) {
        AbstractInsnNode insn = method.instructions.get(i);
        if (frames[i] != null) {
          result |= insn.getOpcode() == Opcodes.ARETURN ? top(frames[i], 1).getFirst() : 0;
          look(insn, frames[i], member);
        }
      }
      results.put(context, result);
    } catch (AnalyzerException e) {
      // The JVM will refuse the class.
    } finally {
      depth--;
    }
    return result;
  }

  /**
   * To be called once the frames are final, as a source that is not known yet looks like a name.
   */
  private void look(AbstractInsnNode insn, Frame<Source> before, Member in) {
    keepsOutput |= insn instanceof FieldInsnNode field && field.name.equals("APPEND");
    MethodInsnNode call =
        insn instanceof MethodInsnNode direct ? direct : Instructions.lambdaBody(insn);
    if (call == null) {
      return;
    }
    List<Type> types = operandTypes(call);
    List<Integer> operands =
        new ArrayList<>(
            top(
                before,
                insn instanceof InvokeDynamicInsnNode lambda
                    ? Type.getArgumentCount(lambda.desc)
                    : types.size()));
    while (operands.size() < types.size()) {
      operands.add(OTHER | Source.unknown(types.get(operands.size())));
    }
    startsPrograms |= call.desc.endsWith(")Ljava/lang/Process;");
    Member callee = ownTarget(call);
    if (callee != null) {
      var _ = follow(callee, operands);
      return;
    }
    String file =
        requireNonNullElse(in.owner().sourceFile, Instructions.simpleName(in.owner().name));
    makesDirectories |= call.name.matches("createDirectories|mkdirs");
    wholeNames.putIfAbsent(
        WholeNames.useOf(call, operands), file + ":" + Instructions.lineOf(insn));
    for (int i = 0; i < types.size(); i++) {
      FileCalls.Access access = FileCalls.accessOf(call, i, types.get(i));
      if (access != FileCalls.Access.NONE) {
        note(
            access,
            operands.get(i) & ~Source.WHOLE,
            new FileUse.Site(
                file,
                Instructions.lineOf(insn),
                Instructions.nameOf(call),
                access == FileCalls.Access.WRITES));
        keepsOutput |=
            (operands.get(i) & OUTPUT) != 0
                && (access == FileCalls.Access.TESTS || FileCalls.mayKeepContent(call));
      }
    }
  }

  private void note(FileCalls.Access access, int source, FileUse.Site site) {
    String why = null;
    if (source == 0) {
      byName.add(site);
    } else if ((source & BESIDE_INPUT) != 0) {
      why = "uses a file beside one that it is given";
    } else if (access == FileCalls.Access.WRITES && source == INPUT) {
      why = "writes a file that is not marked @Out";
    } else if (access == FileCalls.Access.TIMES && (source & (INPUT | OUTPUT)) != 0) {
      why = "asks for a file's time, owner or links, which a copy does not keep";
    }
    if (why != null && plainBecause == null) {
      plainBecause = "%s (%s:%d)".formatted(why, site.file(), site.line());
    }
  }

  private @Nullable Member ownTarget(MethodInsnNode call) {
    Member target =
        Classes.isJdk(call.owner) || OwnClasses.isApi(call.owner) || call.owner.startsWith("[")
            ? null
            : classes.resolve(call.owner, call.name, call.desc);
    return target == null || Classes.isJdk(target.owner().name) ? null : target;
  }

  private static List<Type> operandTypes(MethodInsnNode call) {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      types.addFirst(Type.getObjectType(call.owner));
    }
    return types;
  }

  private static List<Integer> top(Frame<Source> frame, int count) {
    return IntStream.range(frame.getStackSize() - count, frame.getStackSize())
        .mapToObj(i -> frame.getStack(i).bits())
        .toList();
  }
}
