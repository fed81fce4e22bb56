package dev.behest.client.devices;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Keeps OpenCL drivers from taking the JVM's signals, on Linux.
 *
 * <p>The JVM uses SIGFPE for division by zero, and SIGSEGV for null checks and safepoints. PoCL
 * installs a SIGFPE handler that skips the division, after which {@code 1 / 0} yields a number in
 * all Java code; it has a switch for that. LLVM, inside many drivers, takes SIGSEGV for a crash and
 * deletes the files of the build in progress; it has no switch. But it installs its handlers only
 * once unless one fires, so putting the JVM's back promptly is a lasting cure.
 */
final class SignalGuard {
  private static final boolean LINUX = System.getProperty("os.name", "").equals("Linux");

  /** QUIT, ILL, BUS, FPE, SEGV, USR2, PIPE and XFSZ. */
  private static final int[] SIGNALS = {3, 4, 7, 8, 11, 12, 13, 25};

  /** More than any {@code struct sigaction}, whose first member is the handler. */
  private static final long ACTION_BYTES = 256;

  private static final long POLL_NANOS = 50_000;

  private final MethodHandle sigaction = function("sigaction", JAVA_INT, ADDRESS, ADDRESS);
  private final Arena arena = Arena.ofAuto();
  private final MemorySegment current = arena.allocate(ACTION_BYTES, Long.BYTES);
  private final MemorySegment[] saved = new MemorySegment[SIGNALS.length];

  private SignalGuard() {
    for (int i = 0; i < SIGNALS.length; i++) {
      saved[i] = arena.allocate(ACTION_BYTES, Long.BYTES);
      sigaction(SIGNALS[i], MemorySegment.NULL, saved[i]);
    }
  }

  /** To be called before any driver is loaded. */
  static void switchOffPoclHandler() {
    if (LINUX) {
      try (Arena arena = Arena.ofConfined()) {
        function("setenv", ADDRESS, ADDRESS, JAVA_INT)
            .invoke(arena.allocateFrom("POCL_SIGFPE_HANDLER"), arena.allocateFrom("0"), 1);
      } catch (Throwable e) {
        throw new LinkageError("setenv failed", e);
      }
    }
  }

  /** Runs a call that may load a driver or compile, undoing its handlers as they appear. */
  static synchronized <T> T during(Supplier<T> call) {
    if (!LINUX) {
      return call.get();
    }
    var guard = new SignalGuard();
    guard.restore(); // The first call is slow, and must not be the one that matters.
    var ended = new AtomicBoolean();
    Thread.ofPlatform()
        .name("behest-signal-guard")
        .daemon()
        .start(
            () -> {
              while (!ended.get()) {
                guard.restore();
                LockSupport.parkNanos(POLL_NANOS);
              }
            });
    try {
      return call.get();
    } finally {
      ended.set(true);
      guard.restore();
    }
  }

  private synchronized void restore() {
    for (int i = 0; i < SIGNALS.length; i++) {
      sigaction(SIGNALS[i], MemorySegment.NULL, current);
      if (current.get(JAVA_LONG, 0) != saved[i].get(JAVA_LONG, 0)) {
        sigaction(SIGNALS[i], saved[i], MemorySegment.NULL);
      }
    }
  }

  private void sigaction(int signal, MemorySegment install, MemorySegment previous) {
    try {
      sigaction.invoke(signal, install, previous);
    } catch (Throwable e) {
      throw new LinkageError("sigaction failed", e);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle function(String name, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }
}
