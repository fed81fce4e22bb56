package dev.behest.admin.library;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** What a runtime prints. Until it has started that is held, as the reason why it could not. */
final class Notes {
  private @Nullable ByteArrayOutputStream held = new ByteArrayOutputStream();

  synchronized void write(byte[] bytes, boolean isError) {
    if (held != null) {
      held.writeBytes(bytes);
    } else {
      PrintStream console = isError ? System.err : System.out;
      console.writeBytes(bytes);
      console.flush();
    }
  }

  synchronized void release() {
    byte[] early = requireNonNull(held).toByteArray();
    held = null;
    write(early, true);
  }

  synchronized String held() {
    return requireNonNull(held).toString(System.out.charset()).replace("behest: ", "").strip();
  }
}
