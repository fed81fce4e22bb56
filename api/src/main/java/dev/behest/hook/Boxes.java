package dev.behest.hook;

import dev.behest.Data;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The runtime's view into a {@link Data}, kept out of that class's public methods. */
public final class Boxes {
  /** The content of an empty box. */
  public enum Nothing {
    EMPTY
  }

  private static final VarHandle CONTENT = contentField();

  private Boxes() {}

  /** Returns a value, an {@link Unready}, or {@link Nothing#EMPTY}. Never waits. */
  public static @Nullable Object content(Data<?> box) {
    return (Object) CONTENT.get(box);
  }

  public static void setContent(Data<?> box, @Nullable Object content) {
    CONTENT.set(box, content);
  }

  public static @Nullable Object requireFilled(@Nullable Object content) {
    if (content == Nothing.EMPTY) {
      throw new IllegalStateException("This Data is empty: nothing has set it.");
    }
    return content;
  }

  private static VarHandle contentField() {
    try {
      return MethodHandles.privateLookupIn(Data.class, MethodHandles.lookup())
          .findVarHandle(Data.class, "content", Object.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Data has no content field", e);
    }
  }
}
