package dev.behest.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The application that {@code behest cluster spark} submits. It ends when its input does. */
public final class Driver {
  private static final int FIXED_ARGUMENTS = 3;
  private static final long RETRY_MILLIS = 1000;

  /** So many clients in a row that end at once show a fault that more would not mend. */
  private static final int MOST_FAILURES = 3;

  private final JavaSparkContext spark;
  private final ClientTask task;
  private final CompletableFuture<String> end;

  private Driver(JavaSparkContext spark, ClientTask task, CompletableFuture<String> end) {
    this.spark = spark;
    this.task = task;
    this.end = end;
  }

  /**
   * Takes the number of clients, their JDK and the key file to send, and then their arguments. The
   * second and third may be empty.
   */
  public static void main(String[] args) throws IOException {
    start(Driver::followInput);
    SparkConf conf = new SparkConf();
    if (!args[2].isEmpty() && !isPrivate(conf)) {
      exit(
          "--send-key needs spark.authenticate, and spark.network.crypto.enabled or spark.ssl.rpc.enabled."
              + " Otherwise copy the key file to each machine, and name it with --client-key.");
    }
    byte[] key = args[2].isEmpty() ? new byte[0] : Files.readAllBytes(Path.of(args[2]));
    List<String> arguments = new ArrayList<>(List.of(args).subList(FIXED_ARGUMENTS, args.length));
    // The executor's own heap stays all but unused.
    arguments.add("--memory=" + conf.getSizeAsMb("spark.executor.memory", "1g"));
    JavaSparkContext spark = new JavaSparkContext(conf);
    Driver driver =
        new Driver(spark, new ClientTask(arguments, args[1], key), new CompletableFuture<>());
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      start(driver::keepClient);
    }
    String reason = driver.end.join();
    spark.stop();
    exit(reason);
  }

  private static boolean isPrivate(SparkConf conf) {
    return conf.getBoolean("spark.authenticate", false)
        && (conf.getBoolean("spark.network.crypto.enabled", false)
            || conf.getBoolean("spark.ssl.rpc.enabled", false));
  }

  /** Each client is a Spark job of its own, so that it can be made again alone. */
  private void keepClient() {
    for (int failures = 0; !spark.sc().isStopped(); pause()) {
      try {
        String fault = spark.parallelize(List.of(task), 1).map(ClientTask::run).collect().get(0);
        failures = fault.isEmpty() ? 0 : failures + 1;
        if (failures == MOST_FAILURES) {
          end.complete("A client could not start " + fault);
        }
      } catch (Exception executorsWereLost) {
        System.err.println(executorsWereLost);
      }
    }
    end.complete("Spark has stopped the application.");
  }

  private static void pause() {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
  }

  private static void followInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe means the same as a closed one.
    }
    System.exit(0);
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "behest");
    thread.setDaemon(true);
    thread.start();
  }

  /** The command shows the end of the log, so the reason has to be last. */
  private static void exit(String reason) {
    PrintStream log = System.err;
    log.println(reason);
    log.close();
    System.out.close();
    System.exit(1);
  }
}
