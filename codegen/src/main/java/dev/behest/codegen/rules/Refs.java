package dev.behest.codegen.rules;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** What a variable may refer to. It is empty for null, a number, a string and the like. */
final class Refs implements Value {
  static final Refs NONE = new Refs(1, Set.of());
  static final Refs WIDE = new Refs(2, Set.of());
  static final Refs UNKNOWN = of(Ref.UNKNOWN);
  static final Refs UNSEEN = of(Ref.UNSEEN);

  private static final Set<String> IMMUTABLE =
      Set.of(
          "java/lang/Boolean",
          "java/lang/Byte",
          "java/lang/Character",
          "java/lang/Class",
          "java/lang/Double",
          "java/lang/Float",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Short",
          "java/lang/String",
          "java/math/BigDecimal",
          "java/math/BigInteger");

  final Set<Ref> all;
  private final int size;

  private Refs(int size, Set<Ref> all) {
    this.size = size;
    this.all = all;
  }

  static Refs of(Ref ref) {
    return new Refs(1, Set.of(ref));
  }

  static boolean canChange(Type type) {
    return type.getSort() == Type.ARRAY
        || (type.getSort() == Type.OBJECT && !IMMUTABLE.contains(type.getInternalName()));
  }

  /** The same value, once it is known to be of this type. */
  Refs as(Type type) {
    if (canChange(type)) {
      return size == 1 ? this : NONE;
    }
    return type.getSize() == 2 ? WIDE : NONE;
  }

  Refs or(Refs other) {
    if (all.containsAll(other.all)) {
      return this;
    }
    if (other.all.containsAll(all)) {
      return other;
    }
    Set<Ref> both = new HashSet<>(all);
    both.addAll(other.all);
    return new Refs(1, both);
  }

  /**
   * The parameters and statics that a write to this value really changes. If it may be the
   * procedure's own object there are none: a condition that is not followed here may see to that.
   */
  List<Ref> surelyBorrowed() {
    if (!all.contains(Ref.SWAPPED)) {
      for (Ref ref : all) {
        if (!ref.isBorrowed() && !ref.equals(Ref.UNSEEN)) {
          return List.of();
        }
      }
    }
    return all.stream()
        .filter(Ref::isBorrowed)
        .sorted(Comparator.comparing(ref -> ref.name))
        .toList();
  }

  @Override
  public int getSize() {
    return size;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Refs refs && size == refs.size && all.equals(refs.all);
  }

  @Override
  public int hashCode() {
    return all.hashCode();
  }
}
