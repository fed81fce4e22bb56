package dev.behest.admin.view;

import dev.behest.protocol.Printed;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The process's real standard streams, shared by the program's output, notes and the progress line.
 * The line is erased before anything else is written, and never breaks into a line of output.
 */
public final class Terminal {
  /** Set by the launcher, since Java cannot tell whether standard error is a terminal. */
  public static final boolean SHOWS_PROGRESS = Boolean.getBoolean("behest.terminal");

  private static final String ERASE_LINE = "\r\033[K";
  private static final int MAX_PROGRESS_LENGTH = 78;

  private static final PrintStream OUT = open(FileDescriptor.out, System.out);
  private static final PrintStream ERR = open(FileDescriptor.err, System.err);

  private static boolean progressShown;
  private static boolean progressEnded;
  private static boolean outMidLine;
  private static boolean errMidLine;

  private Terminal() {}

  private static PrintStream open(FileDescriptor stream, PrintStream like) {
    return new PrintStream(new FileOutputStream(stream), false, like.charset());
  }

  public static synchronized void show(Printed printed) {
    byte[] bytes = printed.bytes();
    if (bytes.length > 0) {
      eraseProgress();
      (printed.error() ? ERR : OUT).write(bytes, 0, bytes.length);
      boolean midLine = bytes[bytes.length - 1] != '\n';
      errMidLine = printed.error() ? midLine : errMidLine;
      outMidLine = printed.error() ? outMidLine : midLine;
    }
  }

  /** Standard output, for an answer that is not one line. It throws once nobody is reading. */
  public static OutputStream output() {
    return new FilterOutputStream(OUT) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        answer(bytes, offset, length);
        if (OUT.checkError()) {
          throw new IOException("standard output is closed");
        }
      }

      @Override
      public void close() {}
    };
  }

  /** Writes a command's answer to standard output. */
  public static synchronized void answer(String text) {
    eraseProgress();
    OUT.println(text);
  }

  private static synchronized void answer(byte[] bytes, int offset, int length) {
    eraseProgress();
    OUT.write(bytes, offset, length);
  }

  public static synchronized void note(String message) {
    eraseProgress();
    ERR.println((errMidLine ? System.lineSeparator() : "") + "behest: " + message);
    errMidLine = false;
  }

  public static synchronized void showProgress(String text) {
    if (SHOWS_PROGRESS && !progressEnded && !outMidLine && !errMidLine) {
      ERR.print(ERASE_LINE + text.substring(0, Math.min(text.length(), MAX_PROGRESS_LENGTH)));
      progressShown = true;
    }
  }

  /** Erases the progress line for good. */
  public static synchronized void endProgress() {
    progressEnded = true;
    eraseProgress();
  }

  public static synchronized void eraseProgress() {
    if (progressShown) {
      ERR.print(ERASE_LINE);
      progressShown = false;
    }
  }
}
