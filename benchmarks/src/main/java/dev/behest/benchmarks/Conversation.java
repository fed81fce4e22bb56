package dev.behest.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.benchmarks.drivers.Driver;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Asks a running {@link Driver} for one round at a time. */
final class Conversation {
  /** A request has no figure. */
  static final class NoFigure extends Exception {
    private static final long serialVersionUID = 1;

    /** Whether it is still running, so that the driver is of no more use. */
    final boolean isLate;

    NoFigure(boolean isLate) {
      this.isLate = isLate;
    }
  }

  static final Duration PATIENCE = Duration.ofSeconds(40);

  private final Launcher launcher;
  private final Process driver;
  private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

  Conversation(Launcher launcher, Process driver) {
    this.launcher = launcher;
    this.driver = driver;
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              driver
                  .inputReader()
                  .lines()
                  .filter(line -> line.startsWith(Driver.MARK))
                  .forEach(line -> answers.add(Optional.of(line)));
              answers.add(Optional.empty());
            });
  }

  /** Returns the round's seconds, having checked its answer. */
  double time(String name, int size, int turns, long expected)
      throws IOException, InterruptedException, NoFigure {
    Driver.Round round = ask(name, size, turns);
    if (!round.answer().equals(Long.toString(expected))) {
      throw new IllegalStateException(
          "%s %d gave %s, not %d".formatted(name, size, round.answer(), expected));
    }
    return round.nanos() / 1e9;
  }

  Driver.Round ask(String name, int size, int turns)
      throws IOException, InterruptedException, NoFigure {
    driver.getOutputStream().write((name + " " + size + " " + turns + "\n").getBytes(UTF_8));
    driver.getOutputStream().flush();
    Optional<String> line = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    if (line == null) {
      throw new NoFigure(true);
    } else if (line.isEmpty()) {
      throw new IllegalStateException("The driver failed at " + name + ":\n" + launcher.errors());
    }
    String[] words = line.get().split(" ", -1);
    if (words[2].equals(Driver.UNSUPPORTED)) {
      throw new NoFigure(false);
    }
    return new Driver.Round(Long.parseLong(words[1]), words[2]);
  }
}
