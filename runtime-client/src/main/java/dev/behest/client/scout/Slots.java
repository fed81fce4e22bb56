package dev.behest.client.scout;

import dev.behest.hook.Hooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The locals and stack of one method that a scout runs. As in the JVM, a long or double takes two
 * slots, and every smaller primitive is an {@code Integer}.
 */
final class Slots {
  /** If so, what the method returns is unknown, however it was worked out. */
  boolean tookUnknownBranch;

  private final @Nullable Object[] slots;
  private int top;

  Slots(@Nullable Object[] slots, int top) {
    this.slots = slots;
    this.top = top;
  }

  /** Turns the box of a value of that type into what a slot holds. */
  static @Nullable Object from(@Nullable Object boxed, Type type) {
    return isSmall(type) && !Unknown.is(boxed) ? (Object) Hooks.intOf(boxed) : boxed;
  }

  /** Turns what a slot holds, or any other box, into the box of a value of that type. */
  static @Nullable Object to(@Nullable Object value, Type type) {
    return type.getSort() >= Type.ARRAY || Unknown.is(value)
        ? value
        : Arithmetic.convert(value, type.getSort());
  }

  /** The same, for a value that is to leave the scout. */
  static @Nullable Object toReal(@Nullable Object value, Type type) {
    if (!Unknown.isReal(value)) {
      throw new Unknown.Skip();
    }
    return to(value, type);
  }

  static int sizeOf(Object constant) {
    return constant instanceof Long || constant instanceof Double ? 2 : 1;
  }

  private static boolean isSmall(Type type) {
    return type.getSort() > Type.VOID && type.getSort() < Type.INT;
  }

  void push(@Nullable Object value, int size) {
    if (size > 0) {
      slots[top] = value;
      top += size;
    }
  }

  @Nullable Object pop(int size) {
    top -= size;
    return slots[top];
  }

  @Nullable Object[] pop(Type[] types) {
    @Nullable Object[] values = new Object[types.length];
    for (int i = types.length - 1; i >= 0; i--) {
      values[i] = pop(types[i].getSize());
    }
    return values;
  }

  @Nullable Object get(int local) {
    return slots[local];
  }

  void set(int local, @Nullable Object value) {
    slots[local] = value;
  }

  /** Copies the top {@code count} slots to below the {@code skipped} ones under them. */
  void duplicate(int count, int skipped) {
    int start = top - count - skipped;
    System.arraycopy(slots, start, slots, start + count, count + skipped);
    System.arraycopy(slots, top, slots, start, count);
    top += count;
  }

  @SuppressWarnings("ReferenceEquality")
  void replace(Object old, @Nullable Object value) {
    for (int i = 0; i < top; i++) {
      slots[i] = slots[i] == old ? value : slots[i];
    }
  }
}
