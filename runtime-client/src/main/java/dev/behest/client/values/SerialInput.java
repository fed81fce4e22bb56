package dev.behest.client.values;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stream that a class's {@code readObject} is given. It reads from a {@link Source}. */
final class SerialInput extends ObjectInputStream {
  private final SerialLayer layer;
  private final Object target;
  private final Source in;

  SerialInput(SerialLayer layer, Object target, Source in) throws IOException {
    this.layer = layer;
    this.target = target;
    this.in = in;
  }

  @Override
  protected @Nullable Object readObjectOverride() {
    return in.child();
  }

  @Override
  public @Nullable Object readUnshared() {
    return in.child();
  }

  @Override
  public void defaultReadObject() {
    try {
      layer.readFields(target, this);
    } catch (Throwable e) {
      throw Refusal.of(e);
    }
  }

  @Override
  public GetField readFields() {
    Fields fields = new Fields();
    for (ObjectStreamField field : layer.fields) {
      PrimitiveArrayForm array = layer.ownArray(field);
      if (array == null) {
        fields.values.put(field.getName(), in.child());
      } else if (in.readBoolean()) {
        fields.values.put(field.getName(), array.read(array.allocate(in), in));
      }
    }
    return fields;
  }

  @Override
  public int read() {
    return in.read();
  }

  @Override
  public int read(byte[] data, int offset, int length) {
    return in.read(data, offset, length);
  }

  @Override
  public void readFully(byte[] data) {
    in.readBytes(data);
  }

  @Override
  public void readFully(byte[] data, int offset, int length) {
    in.readBytes(data, offset, length);
  }

  @Override
  public boolean readBoolean() {
    return in.readBoolean();
  }

  @Override
  public byte readByte() {
    return in.readByte();
  }

  @Override
  public char readChar() {
    return in.readChar();
  }

  @Override
  public short readShort() {
    return in.readShort();
  }

  @Override
  public int readInt() {
    return in.readInt();
  }

  @Override
  public long readLong() {
    return in.readLong();
  }

  @Override
  public float readFloat() {
    return in.readFloat();
  }

  @Override
  public double readDouble() {
    return in.readDouble();
  }

  @Override
  public int readUnsignedByte() {
    return in.readByteUnsigned();
  }

  @Override
  public int readUnsignedShort() {
    return in.readShortUnsigned();
  }

  @Override
  public String readUTF() {
    return in.readText();
  }

  @Override
  public void close() {}

  private final class Fields extends GetField {
    final Map<String, @Nullable Object> values = new HashMap<>();

    @Override
    public ObjectStreamClass getObjectStreamClass() {
      return layer.descriptor;
    }

    @Override
    public boolean defaulted(String name) {
      return false;
    }

    @Override
    public boolean get(String name, boolean otherwise) {
      return values.get(name) instanceof Boolean value ? value : otherwise;
    }

    @Override
    public byte get(String name, byte otherwise) {
      return values.get(name) instanceof Byte value ? value : otherwise;
    }

    @Override
    public char get(String name, char otherwise) {
      return values.get(name) instanceof Character value ? value : otherwise;
    }

    @Override
    public short get(String name, short otherwise) {
      return values.get(name) instanceof Short value ? value : otherwise;
    }

    @Override
    public int get(String name, int otherwise) {
      return values.get(name) instanceof Integer value ? value : otherwise;
    }

    @Override
    public long get(String name, long otherwise) {
      return values.get(name) instanceof Long value ? value : otherwise;
    }

    @Override
    public float get(String name, float otherwise) {
      return values.get(name) instanceof Float value ? value : otherwise;
    }

    @Override
    public double get(String name, double otherwise) {
      return values.get(name) instanceof Double value ? value : otherwise;
    }

    @Override
    public @Nullable Object get(String name, @Nullable Object otherwise) {
      return values.getOrDefault(name, otherwise);
    }
  }
}
