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
import dev.behest.codegen.effects.SizedInterpreter;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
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
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Follows the names of files through a procedure and the methods that it calls. */
final class FileFlow {
  private static final int MOST_METHODS = 300;
  private static final int MOST_DEPTH = 8;

  private record Context(MethodNode method, List<Integer> operands) {}

  private final Classes classes;
  private final Map<Context, Integer> results = new HashMap<>();
  private final Set<FileUse.Site> byName = new LinkedHashSet<>();
  private @Nullable String plainBecause;
  private boolean startsPrograms;
  private boolean keepsOutput;
  private int depth;

  FileFlow(Classes classes) {
    this.classes = classes;
  }

  FileUse follow(DeclaredProcedure procedure) {
    List<Integer> operands = new ArrayList<>();
    for (Type type : procedure.operands()) {
      boolean isMarked = procedure.modes().get(operands.size()) != Mode.IN;
      operands.add(FileCalls.isFile(type) ? (isMarked ? OUTPUT : INPUT) : unknown(type));
    }
    int result = follow(new Member(procedure.owner(), procedure.method()), operands);
    if (result == BESIDE_INPUT
        && FileCalls.isFile(Type.getReturnType(procedure.method().desc))
        && plainBecause == null) {
      plainBecause = "returns a path beside a file that it is given";
    }
    return new FileUse(plainBecause, List.copyOf(byName), startsPrograms, keepsOutput);
  }

  private static int unknown(Type type) {
    return type.getSort() < Type.ARRAY || type.getClassName().startsWith("java.lang.String")
        ? 0
        : OTHER;
  }

  /** Returns the sources of what it returns. */
  private int follow(Member member, List<Integer> operands) {
    MethodNode method = member.method();
    Context context = new Context(method, operands);
    int result = unknown(Type.getReturnType(method.desc));
    if (depth == MOST_DEPTH
        || results.size() >= MOST_METHODS
        || method.instructions.size() == 0
        || results.putIfAbsent(context, result) != null) {
      return results.getOrDefault(context, result);
    }
    depth++;
    try {
      Frame<Source>[] frames = analyze(member, operands);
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
      operands.add(OTHER);
    }
    startsPrograms |= call.desc.endsWith(")Ljava/lang/Process;");
    Member callee = ownTarget(call);
    if (callee != null) {
      var _ = follow(callee, operands);
    }
    for (int i = 0; callee == null && i < types.size(); i++) {
      FileCalls.Access access = FileCalls.accessOf(call, i, types.get(i));
      if (access != FileCalls.Access.NONE) {
        String file =
            requireNonNullElse(in.owner().sourceFile, Instructions.simpleName(in.owner().name));
        note(
            access,
            operands.get(i),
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

  private Frame<Source>[] analyze(Member member, List<Integer> operands) throws AnalyzerException {
    return new Analyzer<>(new Sources(operands)) {
      @Override
      protected Frame<Source> newFrame(int locals, int stack) {
        return new Constructing(locals, stack);
      }

      @Override
      protected Frame<Source> newFrame(Frame<? extends Source> frame) {
        return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
      }
    }.analyze(member.owner().name, member.method());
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

  /** A {@code File} comes from where the first argument of its constructor does. */
  private static final class Constructing extends Frame<Source> {
    Constructing(int locals, int stack) {
      super(locals, stack);
    }

    @Override
    public void execute(AbstractInsnNode insn, Interpreter<Source> interpreter)
        throws AnalyzerException {
      boolean makesFile =
          insn instanceof MethodInsnNode call
              && call.name.equals("<init>")
              && call.owner.equals("java/io/File");
      int first =
          makesFile ? getStackSize() - Type.getArgumentCount(((MethodInsnNode) insn).desc) : 0;
      int bits = makesFile ? getStack(first).bits() : 0;
      AbstractInsnNode made = makesFile ? getStack(first - 1).unmade() : null;
      super.execute(insn, interpreter);
      for (int i = 0; made != null && i < getStackSize(); i++) {
        if (made.equals(getStack(i).unmade())) {
          setStack(i, new Source(bits, 1, null));
        }
      }
    }
  }

  private static final class Sources extends SizedInterpreter<Source> {
    private final Iterator<Integer> parameters;

    Sources(List<Integer> parameters) {
      this.parameters = parameters.iterator();
    }

    @Override
    public Source newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new Source(parameters.next(), type.getSize(), null);
    }

    @Override
    protected Source unknown(int size) {
      return new Source(0, size, null);
    }

    @Override
    public Source merge(Source one, Source other) {
      return one.equals(other)
          ? one
          : new Source(one.bits() | other.bits(), Math.min(one.size(), other.size()), null);
    }

    @Override
    protected Source result(AbstractInsnNode insn, List<? extends Source> operands, int size) {
      int all = operands.stream().mapToInt(Source::bits).reduce(0, (a, b) -> a | b);
      int first = operands.isEmpty() ? 0 : operands.getFirst().bits();
      int bits =
          switch (insn) {
            case MethodInsnNode call -> resultOf(call, first, all);
            case InvokeDynamicInsnNode dynamic ->
                dynamic.name.equals("makeConcatWithConstants") ? Source.beside(all) : OTHER;
            case FieldInsnNode field ->
                insn.getOpcode() == Opcodes.GETSTATIC
                    ? 0
                    : FileFlow.unknown(Type.getType(field.desc));
            default ->
                switch (insn.getOpcode()) {
                  case Opcodes.CHECKCAST, Opcodes.AALOAD -> first;
                  case Opcodes.NEW, Opcodes.ANEWARRAY -> OTHER;
                  default -> 0;
                };
          };
      return new Source(bits, size, insn.getOpcode() == Opcodes.NEW ? insn : null);
    }

    private static int resultOf(MethodInsnNode call, int first, int all) {
      Type type = Type.getReturnType(call.desc);
      if (type.getSort() < Type.ARRAY) {
        return 0;
      } else if (FileCalls.onlyNames(call)) {
        return switch (call.name) {
          case "getFileName", "getName", "relativize", "subpath" -> 0;
          case "getParent", "getParentFile", "getRoot", "resolveSibling" -> Source.beside(first);
          default -> first;
        };
      } else if (call.owner.equals("java/lang/String")) {
        return call.name.equals("valueOf") ? first : Source.beside(first);
      } else if (call.owner.equals("java/nio/file/Files") || call.owner.equals("java/io/File")) {
        boolean isContent = call.name.matches("read.*|lines|new(Buffered|In|Out|Byte).*");
        return call.name.startsWith("createTemp") || isContent
            ? FileFlow.unknown(type)
            : call.name.matches("copy|move") ? OTHER : first;
      }
      // What an iterator or a stream gives is what its source held. A helper may give anything.
      return Classes.isJdk(call.owner) && all != 0 ? all : FileFlow.unknown(type);
    }
  }
}
