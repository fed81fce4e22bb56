package dev.behest.client.orders;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for {@code System.out} or {@code err}, and sends each write to the job that made it.
 */
public final class JobConsole extends OutputStream {
  private static @Nullable PrintStream realOut;
  private static @Nullable PrintStream realErr;

  private static volatile List<Object> installed = List.of();

  private final boolean error;
  private final OutputStream real;

  private JobConsole(boolean error, OutputStream real) {
    this.error = error;
    this.real = real;
  }

  /** May be called again, for another charset. */
  public static synchronized void install(Charset charset) {
    if (realOut == null || realErr == null) {
      realOut = System.out;
      realErr = System.err;
    }
    System.setOut(new PrintStream(new JobConsole(false, realOut), false, charset));
    System.setErr(new PrintStream(new JobConsole(true, realErr), false, charset));
    installed = List.of(System.out, System.err);
  }

  /** Whether printing to {@code stream} can do nothing but show the text. */
  @SuppressWarnings("ReferenceEquality")
  static boolean isConsole(@Nullable Object stream) {
    // By identity, as the object may be the program's, with an equals of its own.
    for (Object console : installed) {
      if (console == stream) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Job job = Job.current();
    Strand strand = Strand.current();
    LocalOrder order = strand == null ? null : strand.order;
    if (job == null) {
      real.write(bytes, offset, length);
      real.flush();
    } else if (strand == null || order == null || order.depth == 0 || strand.isInitializing()) {
      // A class is initialized once, even if by a guess that is then dropped.
      if (strand != null) {
        strand.flushConsole();
      }
      job.print(error, Arrays.copyOfRange(bytes, offset, offset + length));
    } else if (!order.isAbandoned()) {
      if (strand.console == null) {
        strand.console = new LineBuffer(order);
      }
      strand.console.write(error, bytes, offset, length);
    }
  }
}
