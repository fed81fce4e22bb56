package dev.behest.codegen.files;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.OwnClasses;
import dev.behest.codegen.effects.SizedInterpreter;
import java.util.Iterator;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Works out the {@link Source} of each value in one method. */
final class SourceAnalyzer extends Analyzer<Source> {
  SourceAnalyzer(List<Integer> parameters) {
    super(new Sources(parameters));
  }

  @Override
  protected Frame<Source> newFrame(int locals, int stack) {
    return new Filling(locals, stack);
  }

  @Override
  protected Frame<Source> newFrame(Frame<? extends Source> frame) {
    return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
  }

  /**
   * A {@code File} comes from where the first argument of its constructor does. An array, list or
   * builder that the method has made holds the whole names that are put into it.
   */
  private static final class Filling extends Frame<Source> {
    Filling(int locals, int stack) {
      super(locals, stack);
    }

    @Override
    public void execute(AbstractInsnNode insn, Interpreter<Source> interpreter)
        throws AnalyzerException {
      boolean makesFile =
          insn instanceof MethodInsnNode call
              && call.name.equals("<init>")
              && call.owner.equals("java/io/File");
      if (!makesFile && !WholeNames.gathers(insn)) {
        super.execute(insn, interpreter);
        return;
      }
      int first =
          getStackSize()
              - (insn instanceof MethodInsnNode call ? Type.getArgumentCount(call.desc) : 2);
      Source filled = getStack(first - 1);
      int bits = filled.bits();
      for (int i = first; i < getStackSize(); i++) {
        bits |= getStack(i).bits() & Source.WHOLE;
      }
      Source now =
          makesFile
              ? new Source(Source.asPath(getStack(first).bits()), 1, null)
              : new Source(bits, 1, filled.allocation());
      super.execute(insn, interpreter);
      for (int i = 0; filled.allocation() != null && i < getLocals() + getStackSize(); i++) {
        if (i < getLocals() && filled.isSameObjectAs(getLocal(i))) {
          setLocal(i, now);
        } else if (i >= getLocals() && filled.isSameObjectAs(getStack(i - getLocals()))) {
          setStack(i - getLocals(), now);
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
          : new Source(
              one.bits() | other.bits(),
              Math.min(one.size(), other.size()),
              one.isSameObjectAs(other) ? one.allocation() : null);
    }

    @Override
    protected Source result(AbstractInsnNode insn, List<? extends Source> operands, int size) {
      int all = operands.stream().mapToInt(Source::bits).reduce(0, (a, b) -> a | b);
      int first = operands.isEmpty() ? 0 : operands.getFirst().bits();
      int bits =
          switch (insn) {
            case MethodInsnNode call -> resultOf(call, first, all);
            case InvokeDynamicInsnNode dynamic ->
                dynamic.name.equals("makeConcatWithConstants")
                    ? Source.asText(Source.beside(all))
                    : Source.OTHER;
            case FieldInsnNode field ->
                insn.getOpcode() == Opcodes.GETSTATIC
                    ? 0
                    : Source.unknown(Type.getType(field.desc));
            case TypeInsnNode cast when cast.getOpcode() == Opcodes.CHECKCAST ->
                first != 0 && FileCalls.isFile(Type.getObjectType(cast.desc))
                    ? first | Source.PATH
                    : first;
            default ->
                switch (insn.getOpcode()) {
                  case Opcodes.AALOAD -> first;
                  case Opcodes.NEW, Opcodes.ANEWARRAY -> Source.OTHER;
                  default -> 0;
                };
          };
      boolean allocates = insn.getOpcode() == Opcodes.NEW || insn.getOpcode() == Opcodes.ANEWARRAY;
      boolean isChained =
          insn instanceof MethodInsnNode call
              && call.desc.endsWith(")L" + call.owner + ";")
              && WholeNames.gathers(call);
      return new Source(
          bits, size, allocates ? insn : isChained ? operands.getFirst().allocation() : null);
    }

    private static int resultOf(MethodInsnNode call, int first, int all) {
      Type type = Type.getReturnType(call.desc);
      int origin = originOf(call, type, first, all);
      if (origin == 0 || !Classes.isJdk(call.owner)) {
        return OwnClasses.isApi(call.owner) ? origin & ~Source.WHOLE : origin;
      } else if (call.name.startsWith("createTemp")) {
        return Source.OTHER;
      } else if (type.getDescriptor().matches("\\[?Ljava/(io/File|nio/file/Path);")) {
        return Source.asPath(origin);
      }
      boolean spells =
          FileCalls.onlyNames(call)
              || call.name.equals("getCanonicalPath")
              || call.owner.matches("java/lang/(String.*|Object)|java/util/(Objects|StringJoiner)");
      return spells ? Source.asText(origin | (all & Source.WHOLE)) : origin & ~Source.WHOLE;
    }

    private static int originOf(MethodInsnNode call, Type type, int first, int all) {
      if (type.getSort() < Type.ARRAY) {
        return 0;
      } else if (FileCalls.onlyNames(call)) {
        return switch (call.name) {
          case "getFileName", "getName", "relativize", "subpath" -> 0;
          case "getParent", "getParentFile", "getRoot", "resolveSibling" -> Source.beside(first);
          default -> first;
        };
      } else if (call.owner.equals("java/lang/String")) {
        return (call.name.equals("valueOf") ? first : Source.beside(first)) | (all & Source.WHOLE);
      } else if (call.owner.equals("java/nio/file/Files") || call.owner.equals("java/io/File")) {
        boolean isContent = call.name.matches("read.*|lines|new(Buffered|In|Out|Byte).*");
        return call.name.startsWith("createTemp") || isContent
            ? Source.unknown(type)
            : call.name.matches("copy|move") ? Source.OTHER : first;
      }
      // What an iterator or a stream gives is what its source held. A helper may give anything.
      return Classes.isJdk(call.owner) && all != 0 ? all : Source.unknown(type);
    }
  }
}
