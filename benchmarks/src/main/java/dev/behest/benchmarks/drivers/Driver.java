package dev.behest.benchmarks.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collection;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** Gives tasks to two one-slot workers. {@code driver.py} is the same for Python. */
public interface Driver {
  int WORKERS = 2;
  int BROADCAST_TASKS = 100;

  /** Starts each line that answers a request. Others are the runtime's own chatter. */
  String MARK = "round ";

  String UNSUPPORTED = "unsupported";

  /** Independent tasks that return 0 to {@code count - 1}. Gives their sum. */
  long throughput(int count) throws Exception;

  /** The same, in another usual style. The faster one counts. */
  default long batched(int count) throws Exception {
    throw new UnsupportedOperationException();
  }

  /** Counts up, with the driver looking at each task's result before it makes the next. */
  long trips(int count) throws Exception;

  /** Counts up, with each task given the one before, if the runtime takes futures. */
  default long chain(int links) throws Exception {
    return trips(links);
  }

  /** A task for each call. */
  long fib(int n) throws Exception;

  /** Two tasks a step, each needing both of the step before. Gives the last two results' sum. */
  long stencil(int steps, int turns) throws Exception;

  /** Sends out an array that the workers have not seen, and gives the sum of the tasks' sums. */
  long broadcast(double[] numbers) throws Exception;

  /** One task on one worker takes a large value that a task on the other has made. */
  default Round handOver(int seed) {
    throw new UnsupportedOperationException();
  }

  Collection<Long> workerPids() throws Exception;

  /** The time and the answer of one request. */
  record Round(long nanos, String answer) {
    static Round of(Callable<?> round) throws Exception {
      long start = System.nanoTime();
      Object answer = round.call();
      return new Round(System.nanoTime() - start, answer.toString());
    }
  }

  /** Runs a round for each line of input. */
  static void serve(Driver driver) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String[] words = line.split(" ", -1);
      Round round;
      try {
        round = run(driver, words[0], Integer.parseInt(words[1]), Integer.parseInt(words[2]));
      } catch (UnsupportedOperationException e) {
        round = new Round(0, UNSUPPORTED);
      } catch (Exception e) {
        throw new IllegalStateException(line, e);
      }
      System.out.println(MARK + round.nanos() + " " + round.answer());
    }
  }

  private static Round run(Driver driver, String name, int size, int turns) throws Exception {
    return switch (name) {
      case "throughput" -> Round.of(() -> driver.throughput(size));
      case "batched" -> Round.of(() -> driver.batched(size));
      case "trips" -> Round.of(() -> driver.trips(size));
      case "chain" -> Round.of(() -> driver.chain(size));
      case "fib" -> Round.of(() -> driver.fib(size));
      case "stencil" -> Round.of(() -> driver.stencil(size, turns));
      case "cell" -> Round.of(() -> Work.cell(0, 0, 0, turns));
      case "broadcast" -> {
        double[] numbers = Work.numbers(size);
        yield Round.of(() -> driver.broadcast(numbers));
      }
      case "handOver" -> driver.handOver(size);
      case "pids" ->
          Round.of(
              () ->
                  driver.workerPids().stream()
                      .distinct()
                      .map(String::valueOf)
                      .collect(Collectors.joining(",")));
      default -> throw new IllegalArgumentException(name);
    };
  }
}
