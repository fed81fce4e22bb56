package dev.behest.client.values;

/** Names one object of a call's arguments, alike in the caller and in the order. */
record Address(int part, int node) {
  static Address read(Source in) {
    return new Address(in.readVarInt(true), in.readVarInt(true));
  }

  void write(Sink out) {
    out.writeVarInt(part, true);
    out.writeVarInt(node, true);
  }
}
