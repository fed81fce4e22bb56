package dev.behest.client.values;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The last argument decoded for one parameter of a procedure that provably only reads it. Thread
 * safe.
 *
 * <p>Each parameter has its own, so two equal arguments of one call stay two objects. It holds one
 * value, and lets go of that when memory is short.
 */
public final class SharedCopy {
  /** A part that refers to nothing outside itself, and its objects by node number. */
  static final class Decoded {
    final byte[] part;
    final @Nullable Object value;
    final @Nullable Object[] objects;

    Decoded(byte[] part, @Nullable Object value, @Nullable Object[] objects) {
      this.part = part;
      this.value = value;
      this.objects = objects;
    }
  }

  private volatile SoftReference<@Nullable Decoded> last = new SoftReference<>(null);

  @Nullable Decoded find(byte[] part) {
    Decoded decoded = last.get();
    return decoded != null && Arrays.equals(decoded.part, part) ? decoded : null;
  }

  void keep(Decoded decoded) {
    last = new SoftReference<>(decoded);
  }
}
