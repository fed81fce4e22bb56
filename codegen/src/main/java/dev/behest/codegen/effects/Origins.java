package dev.behest.codegen.effects;

import java.util.function.UnaryOperator;
import org.objectweb.asm.tree.analysis.Frame;

/** The origin of each local and stack entry before one instruction. */
class Origins extends Frame<Origin> {
  Origins(int locals, int stack) {
    super(locals, stack);
  }

  final Origin below(int depth) {
    return getStack(getStackSize() - 1 - depth);
  }

  final void escapeAll() {
    replaceAll(Origin::escaped);
  }

  /** A loop's iterator is handed to nobody, so it stays fresh whatever the loop's body does. */
  final void escapeAllButIterators() {
    replaceAll(origin -> origin.iterator() ? origin : origin.escaped());
  }

  /** Called on the way into a handler, after an instruction that may have done anything. */
  @Override
  public final void clearStack() {
    super.clearStack();
    escapeAll();
  }

  private void replaceAll(UnaryOperator<Origin> change) {
    for (int i = 0; i < getLocals(); i++) {
      setLocal(i, change.apply(getLocal(i)));
    }
    for (int i = 0; i < getStackSize(); i++) {
      setStack(i, change.apply(getStack(i)));
    }
  }
}
