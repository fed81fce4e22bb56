package dev.behest.codegen.classes;

import dev.behest.hook.Procedure.Mode;
import java.util.List;

/** What the processor and the weaver agree on, so that one finds what the other made. */
public final class StubNames {
  private StubNames() {}

  /**
   * The names that the generated class for {@code owner} may have, in order of preference. The
   * second is for programs that have a class of the first name themselves.
   *
   * @param owner a binary or an internal name
   */
  public static List<String> candidates(String owner) {
    int start = Math.max(owner.lastIndexOf('.'), owner.lastIndexOf('/')) + 1;
    String name = owner.substring(0, start) + owner.substring(start).replace('$', '_') + "Orders";
    return List.of(name, name + "_");
  }

  /** Sums up all that a stub depends on besides the procedure's name and descriptor. */
  public static String stamp(int attempts, List<Mode> modes) {
    return attempts + " " + modes;
  }
}
