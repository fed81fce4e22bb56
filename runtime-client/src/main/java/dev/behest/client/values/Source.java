package dev.behest.client.values;

import com.esotericsoftware.kryo.io.Input;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Gives back what a {@link Sink} took, in the same order. */
final class Source extends Input {
  private static final @Nullable Object[] NO_CHILDREN = {};

  final Types types;

  /** Each is a value, or the {@link Node} that makes it. */
  private @Nullable Object[] children = NO_CHILDREN;

  private int next;

  Source(byte[] bytes, Types types) {
    super(bytes);
    this.types = types;
  }

  void moveTo(int offset, @Nullable Object[] children) {
    this.position = offset;
    this.children = children;
    this.next = 0;
  }

  @Nullable Object child() {
    Object child = children[next++];
    return child instanceof Node node ? node.value : child;
  }

  @Nullable Object[] remainingChildren() {
    @Nullable Object[] rest = new Object[children.length - next];
    for (int i = 0; i < rest.length; i++) {
      rest[i] = child();
    }
    return rest;
  }

  int childCount() {
    return children.length;
  }

  void skipToChild(int index) {
    next = index;
  }

  /** Returns null if that child was not made by this part. */
  @Nullable Node node(int index) {
    return children[index] instanceof Node node ? node : null;
  }

  /** Skips {@code bytes} and returns a window on them. */
  ByteBuffer take(int bytes) {
    ByteBuffer window = ByteBuffer.wrap(buffer, position, bytes);
    position += bytes;
    return window.order(ByteOrder.LITTLE_ENDIAN);
  }

  String readText() {
    long header = readVarLong(true);
    int length = (int) (header / 2);
    if (header % 2 == 1) {
      return take(2 * length).asCharBuffer().toString();
    }
    position += length;
    return new String(buffer, position - length, length, StandardCharsets.ISO_8859_1);
  }
}
