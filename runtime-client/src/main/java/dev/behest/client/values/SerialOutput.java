package dev.behest.client.values;

import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stream that a class's {@code writeObject} is given. It leads into a {@link Sink}. */
final class SerialOutput extends ObjectOutputStream {
  private final SerialLayer layer;
  private final Object value;
  private final Sink out;
  private final Types types;
  private final Fields fields = new Fields();

  SerialOutput(SerialLayer layer, Object value, Sink out, Types types) throws IOException {
    this.layer = layer;
    this.value = value;
    this.out = out;
    this.types = types;
  }

  @Override
  protected void writeObjectOverride(@Nullable Object child) {
    out.element(child);
  }

  @Override
  public void writeUnshared(@Nullable Object child) {
    out.element(child);
  }

  @Override
  public void defaultWriteObject() {
    try {
      layer.writeFields(value, this);
    } catch (Throwable e) {
      throw Refusal.of(e);
    }
  }

  @Override
  public PutField putFields() {
    return fields;
  }

  @Override
  public void writeFields() {
    if (layer.type == Throwable.class && value.getClass() == NullPointerException.class) {
      // The JVM works this message out on demand, from a backtrace that does not travel.
      fields.put("detailMessage", ((Throwable) value).getMessage());
    }
    for (ObjectStreamField field : layer.fields) {
      Object child = fields.values.get(field.getName());
      PrimitiveArrayForm array = layer.ownArray(field);
      if (array == null) {
        out.field(field.getName(), child);
      } else {
        out.writeBoolean(child != null);
        if (child != null) {
          array.write(child, out, types);
        }
      }
    }
  }

  @Override
  public void write(int data) {
    out.write(data);
  }

  @Override
  public void write(byte[] data) {
    out.write(data);
  }

  @Override
  public void write(byte[] data, int offset, int length) {
    out.write(data, offset, length);
  }

  @Override
  public void writeBoolean(boolean data) {
    out.writeBoolean(data);
  }

  @Override
  public void writeByte(int data) {
    out.writeByte(data);
  }

  @Override
  public void writeChar(int data) {
    out.writeChar((char) data);
  }

  @Override
  public void writeShort(int data) {
    out.writeShort(data);
  }

  @Override
  public void writeInt(int data) {
    out.writeInt(data);
  }

  @Override
  public void writeLong(long data) {
    out.writeLong(data);
  }

  @Override
  public void writeFloat(float data) {
    out.writeInt(Float.floatToRawIntBits(data));
  }

  @Override
  public void writeDouble(double data) {
    out.writeLong(Double.doubleToRawLongBits(data));
  }

  @Override
  public void writeBytes(String text) {
    text.chars().forEach(this::writeByte);
  }

  @Override
  public void writeChars(String text) {
    text.chars().forEach(this::writeChar);
  }

  @Override
  public void writeUTF(String text) {
    out.writeText(text);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private static final class Fields extends PutField {
    final Map<String, @Nullable Object> values = new HashMap<>();

    @Override
    public void put(String name, boolean value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, byte value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, char value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, short value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, int value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, long value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, float value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, double value) {
      values.put(name, value);
    }

    @Override
    public void put(String name, @Nullable Object value) {
      values.put(name, value);
    }

    @Override
    @SuppressWarnings("removal") // It is abstract.
    public void write(ObjectOutput stream) {
      throw new UnsupportedOperationException("PutField.write");
    }
  }
}
