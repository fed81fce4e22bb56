package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/** The tag that opens every reference, and the references that hold their value themselves. */
final class References {
  private static final byte NULL = 0;
  private static final byte BOOLEAN = 1;
  private static final byte BYTE = 2;
  private static final byte SHORT = 3;
  private static final byte CHAR = 4;
  private static final byte INT = 5;
  private static final byte LONG = 6;
  private static final byte FLOAT = 7;
  private static final byte DOUBLE = 8;
  static final byte STRING = 9;

  /** A string already seen in this part, by its number. */
  static final byte SAME_STRING = 10;

  static final byte ENUM = 11;
  static final byte CLASS = 12;

  /** A node of this part, by its number. */
  static final byte NODE = 13;

  /** An object that the reader has already, by its {@link Address}. */
  static final byte KNOWN = 14;

  static final byte HOLE = 15;
  static final byte PATH = 16;
  static final byte FILE = 17;

  private References() {}

  /** Whether the value is null, a box or a string. */
  static boolean isScalar(@Nullable Object value) {
    return value == null
        || value instanceof Integer
        || value instanceof Long
        || value instanceof Double
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Float
        || value instanceof Character
        || value instanceof Byte
        || value instanceof Short;
  }

  static boolean isScalarTag(byte tag) {
    return tag <= STRING;
  }

  @SuppressWarnings("IfChainToSwitch") // A pattern switch is slow to link in a cold JVM.
  static void writeScalar(@Nullable Object value, Sink out) {
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof Integer number) {
      tagged(INT, out).writeVarInt(number, false);
    } else if (value instanceof Long number) {
      tagged(LONG, out).writeVarLong(number, false);
    } else if (value instanceof Double number) {
      tagged(DOUBLE, out).writeLong(Double.doubleToRawLongBits(number));
    } else if (value instanceof String text) {
      tagged(STRING, out).writeText(text);
    } else if (value instanceof Boolean flag) {
      tagged(BOOLEAN, out).writeBoolean(flag);
    } else if (value instanceof Float number) {
      tagged(FLOAT, out).writeInt(Float.floatToRawIntBits(number));
    } else if (value instanceof Character letter) {
      tagged(CHAR, out).writeChar(letter);
    } else if (value instanceof Byte number) {
      tagged(BYTE, out).writeByte(number.byteValue());
    } else {
      tagged(SHORT, out).writeShort((Short) value);
    }
  }

  static @Nullable Object readScalar(byte tag, Source in) {
    return switch (tag) {
      case NULL -> null;
      case BOOLEAN -> in.readBoolean();
      case BYTE -> in.readByte();
      case SHORT -> in.readShort();
      case CHAR -> in.readChar();
      case INT -> in.readVarInt(false);
      case LONG -> in.readVarLong(false);
      case FLOAT -> Float.intBitsToFloat(in.readInt());
      case DOUBLE -> Double.longBitsToDouble(in.readLong());
      case STRING -> in.readText();
      default -> throw new IllegalArgumentException("These bytes are not a value: tag " + tag);
    };
  }

  static Sink tagged(byte tag, Sink out) {
    out.writeByte(tag);
    return out;
  }
}
