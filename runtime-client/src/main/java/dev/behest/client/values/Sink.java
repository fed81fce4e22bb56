package dev.behest.client.values;

import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one object's shallow state: bytes, and the objects that it refers to. */
final class Sink extends Output {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

  final List<@Nullable Object> children = new ArrayList<>();

  /** For each child, its field's name, or null if it is an element. */
  final List<@Nullable String> labels = new ArrayList<>();

  /** A size that the bytes are about to reach. */
  private long expected;

  private int trailing;

  Sink(int initialBytes) {
    super(initialBytes, MAX_BYTES);
  }

  void field(@Nullable String name, @Nullable Object child) {
    children.add(child);
    labels.add(name);
  }

  void element(@Nullable Object child) {
    field(null, child);
  }

  /** Announces bytes to come, so that a table of many rows grows the buffer once. */
  void expect(long bytes) {
    expected = Math.max(expected, position) + bytes;
  }

  /** Says that only this many bytes follow the next {@link #reserve}, which spares a last copy. */
  void fit(int trailing) {
    this.trailing = trailing;
  }

  /** Skips {@code bytes} and returns a window on them, good until the next write. */
  ByteBuffer reserve(long bytes) {
    if (bytes > MAX_BYTES - position) {
      throw Refusal.tooLarge();
    }
    if (trailing > 0 && bytes > capacity && bytes + trailing <= MAX_BYTES - position) {
      capacity = position + (int) bytes + trailing;
      buffer = Arrays.copyOf(buffer, capacity);
      trailing = 0;
    }
    require((int) bytes);
    ByteBuffer window = ByteBuffer.wrap(buffer, position, (int) bytes);
    position += (int) bytes;
    return window.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Overwrites an int that was written before its value was known. */
  void patchInt(int offset, int value) {
    int end = position;
    position = offset;
    writeInt(value);
    position = end;
  }

  /** Keeps every char, unpaired surrogates too, which the JDK's encoders would replace. */
  void writeText(String text) {
    boolean wide = false;
    for (int i = 0; i < text.length() && !wide; i++) {
      wide = text.charAt(i) > 0xFF;
    }
    writeVarLong(2L * text.length() + (wide ? 1 : 0), true);
    if (wide) {
      reserve(2L * text.length()).asCharBuffer().put(text);
    } else {
      reserve(text.length()).put(text.getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  /** Returns what was written. The sink must not be used again. */
  byte[] finish() {
    return position == capacity ? buffer : toBytes();
  }

  @Override
  protected boolean require(int required) {
    if (capacity - position >= required) {
      return false;
    }
    if (required > MAX_BYTES - position || expected > MAX_BYTES) {
      throw Refusal.tooLarge();
    }
    // The slack holds the few bytes that follow a big array, which would otherwise double it.
    long needed = 256 + Math.max(expected, (long) position + required);
    capacity = (int) Math.min(MAX_BYTES, Math.max(2L * capacity, needed));
    buffer = Arrays.copyOf(buffer, capacity);
    return true;
  }
}
