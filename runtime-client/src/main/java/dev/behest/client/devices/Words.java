package dev.behest.client.devices;

/** Primitives as a kernel holds them in a slot: as an int if they are narrower. */
final class Words {
  private Words() {}

  static long of(Object value) {
    return switch (value) {
      case Float f -> Float.floatToRawIntBits(f);
      case Double d -> Double.doubleToRawLongBits(d);
      case Boolean b -> b ? 1 : 0;
      case Character c -> c;
      default -> ((Number) value).longValue();
    };
  }

  static Object toValue(Class<?> type, long word) {
    return switch (type.getName()) {
      case "long" -> word;
      case "float" -> Float.intBitsToFloat((int) word);
      case "double" -> Double.longBitsToDouble(word);
      case "boolean" -> (int) word != 0;
      case "char" -> (char) word;
      case "byte" -> (byte) word;
      case "short" -> (short) word;
      default -> (int) word;
    };
  }
}
