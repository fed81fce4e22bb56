package dev.behest.admin.home;

import dev.behest.protocol.RefusedException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Runs other programs. */
public final class Tool {
  private Tool() {}

  /** Returns its standard output, or throws with all that it has said if it fails. */
  public static String output(ProcessBuilder command, String input) {
    String name = command.command().getFirst();
    try {
      Process process = command.start();
      CompletableFuture<String> errors =
          CompletableFuture.supplyAsync(
              () -> textOf(process.errorReader()), Thread::startVirtualThread);
      try (Writer in = process.outputWriter()) {
        in.write(input);
      } catch (IOException e) {
        // It has ended without reading, and says why.
      }
      String output = textOf(process.inputReader());
      if (process.onExit().join().exitValue() != 0) {
        throw new RefusedException(name + " failed: " + (errors.join() + "\n" + output).strip());
      }
      return output;
    } catch (IOException e) {
      throw new RefusedException("Cannot run " + name + ". Is it installed, and on the PATH?");
    }
  }

  /** Ends one that follows its input by closing that, and by a signal if it takes too long. */
  public static void dismiss(Process process, Duration patience) {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // It has gone already.
    }
    process
        .onExit()
        .completeOnTimeout(process, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join()
        .destroy();
  }

  private static String textOf(BufferedReader reader) {
    return reader.lines().collect(Collectors.joining("\n"));
  }
}
