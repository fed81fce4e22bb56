package dev.behest.codegen.ahead;

import dev.behest.codegen.classes.Classes.Member;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** What one call can get at besides its operands. Thread safe. */
public final class CallReach {
  private final Walk walk;
  private List<String> statics = List.of();

  public CallReach(JobCode code, MethodInsnNode call, Member in) {
    walk = new Walk(code, Walk.Subject.CALL);
    walk.addCall(call, call, in);
  }

  /**
   * Returns the static fields that hold objects and that it may read, as class, dot and name. If it
   * may get at more than those, or hear from another thread, returns null.
   *
   * @param classes those of the objects that can be reached from its operands and those fields
   */
  public synchronized @Nullable List<String> statics(Collection<Class<?>> classes) {
    classes.forEach(walk::addObject);
    if (walk.finish().writes() != null) {
      return null;
    }
    statics = statics.size() == walk.statics.size() ? statics : List.copyOf(walk.statics);
    return statics;
  }
}
