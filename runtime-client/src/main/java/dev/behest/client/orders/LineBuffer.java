package dev.behest.client.orders;

import java.io.ByteArrayOutputStream;

/** An order's unfinished console line, held back so that orders interleave only whole lines. */
final class LineBuffer {
  private static final int MAX_BYTES = 1 << 16;

  private final LocalOrder order;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private boolean error;

  LineBuffer(LocalOrder order) {
    this.order = order;
  }

  void write(boolean toError, byte[] bytes, int offset, int length) {
    if (toError != error) {
      flush();
      error = toError;
    }
    int whole = length;
    while (whole > 0 && bytes[offset + whole - 1] != '\n' && bytes[offset + whole - 1] != '\r') {
      whole--;
    }
    line.write(bytes, offset, whole);
    if (whole > 0 || line.size() > MAX_BYTES) {
      flush();
    }
    line.write(bytes, offset + whole, length - whole);
  }

  void flush() {
    if (line.size() > 0) {
      order.print(error, line.toByteArray());
      line.reset();
    }
  }
}
