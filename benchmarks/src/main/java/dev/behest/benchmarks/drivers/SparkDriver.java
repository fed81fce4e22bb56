package dev.behest.benchmarks.drivers;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Apache Spark, with its master in this process and two executors of one core beside it. */
public final class SparkDriver implements Driver {
  private final JavaSparkContext spark;

  private SparkDriver(JavaSparkContext spark) {
    this.spark = spark;
  }

  public static void main(String[] args) throws IOException {
    SparkConf conf =
        new SparkConf()
            .setAppName("benchmark")
            .setMaster("local-cluster[" + WORKERS + ",1,4096]")
            .set("spark.executor.memory", "4g")
            .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .set("spark.scheduler.minRegisteredResourcesRatio", "1")
            .set("spark.cores.max", "" + WORKERS)
            .set("spark.ui.enabled", "false")
            .set("spark.log.level", "WARN");
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      Driver.serve(new SparkDriver(spark));
    }
  }

  /** A partition is a task. */
  private JavaRDD<Integer> tasks(int count) {
    return spark.parallelize(IntStream.range(0, count).boxed().toList(), count);
  }

  @Override
  public long throughput(int count) {
    return tasks(count).collect().stream().mapToLong(Integer::longValue).sum();
  }

  @Override
  public long trips(int count) {
    int value = 0;
    while (value < count) {
      value = spark.parallelize(List.of(value + 1), 1).collect().getFirst();
    }
    return value;
  }

  @Override
  public long fib(int n) {
    throw new UnsupportedOperationException("A task cannot make tasks");
  }

  @Override
  public long stencil(int steps, int turns) {
    List<Integer> cells = List.of(0, 0);
    for (int i = 0; i < steps; i++) {
      int step = i;
      int left = cells.getFirst();
      int right = cells.getLast();
      cells = tasks(WORKERS).map(_ -> Work.cell(step, left, right, turns)).collect();
    }
    return (long) cells.getFirst() + cells.getLast();
  }

  @Override
  public long broadcast(double[] numbers) {
    Broadcast<double[]> shared = spark.broadcast(numbers);
    long total = tasks(BROADCAST_TASKS).map(_ -> Work.sum(shared.value())).reduce(Long::sum);
    shared.destroy(false);
    return total;
  }

  @Override
  public Collection<Long> workerPids() {
    return tasks(3 * WORKERS).map(_ -> Work.pid()).collect();
  }
}
