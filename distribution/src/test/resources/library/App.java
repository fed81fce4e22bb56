import dev.behest.Behest;
import dev.behest.Data;
import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.IntUnaryOperator;

/** An ordinary application. Its first argument names a scene, and the rest are Behest's options. */
public class App {
  public static void main(String[] args) throws Exception {
    System.setProperty("app.unit", "metre");
    String[] options = Arrays.copyOfRange(args, 1, args.length);
    switch (args[0]) {
      case "calls" -> calls(options);
      case "closing" -> closing(options);
      case "mistakes" -> mistakes();
      case "main" -> System.out.println("exit " + Behest.run(List.of(options), Work.class, "20", "-a \"b\" \\c"));
      case "itself" -> System.out.println("exit " + Behest.run(App.class, "itself"));
      case "hang" -> WorkOrders.spin(Behest.open(options), "spinning").join();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  static void calls(String[] options) throws Exception {
    Locale.setDefault(Locale.GERMANY);
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    try (Behest behest = Behest.open(options)) {
      CompletableFuture<Long> fib = WorkOrders.fib(behest, 25);
      List<String> words = new ArrayList<>(List.of("pear", "apple", "quince"));
      CompletableFuture<Work.Span<String>> span = WorkOrders.span(behest, words);
      words.clear();
      System.out.println(fib.get() + " " + span.get());
      System.out.println(Work_ScaleOrders.times(behest, new Work.Scale<>(0.5), 1, 2, 4).get());
      System.out.println(WorkOrders.fib(behest, 5).thenApply(n -> WorkOrders.fib(behest, n.intValue() + 5).join()).get());
      int step = 41;
      System.out.println(WorkOrders.apply(behest, (IntUnaryOperator & Serializable) n -> n + step, 1).get());
      System.out.println(WorkOrders.settings(behest).get());

      Throwable failure = failureOf(WorkOrders.span(behest, List.of(1)));
      System.out.println(((Work.TooSmall) failure).size + " " + Arrays.stream(failure.getStackTrace()).map(StackTraceElement::getMethodName).toList());

      List<Integer> list = new ArrayList<>();
      WorkOrders.append(behest, list, 1);
      WorkOrders.append(behest, list, 2);
      System.out.println(failureOf(WorkOrders.append(behest, list, -3)).getMessage() + " " + list);
      Data<Integer> half = Data.empty();
      WorkOrders.halve(behest, 10, half).get();
      System.out.println(half);

      WorkOrders.shout(behest, Files.writeString(Path.of("quiet"), "hello"), Path.of("loud"));
      WorkOrders.shout(behest, Path.of("loud"), Path.of("louder")).get();
      System.out.println(Files.readString(Path.of("louder")));

      // With both slots spinning, only cancelling lets the last two calls meet.
      String here = Files.createTempDirectory(Path.of("").toAbsolutePath(), "marks").toString();
      List<CompletableFuture<Long>> spinning = List.of(WorkOrders.spin(behest, here + "/1"), WorkOrders.nestedSpin(behest, here + "/2"));
      while (!Files.exists(Path.of(here, "1")) || !Files.exists(Path.of(here, "2"))) Thread.sleep(5);
      spinning.forEach(future -> future.cancel(true));
      System.out.println(WorkOrders.both(behest, here).get());

      List<CompletableFuture<Long>> many = new ArrayList<>();
      for (int i = 0; i < 2000; i++) many.add(WorkOrders.fib(behest, i % 10));
      System.out.println(many.stream().mapToLong(CompletableFuture::join).sum());
    }
  }

  static void closing(String[] options) throws Exception {
    TimeZone.getDefault();
    List<Object> before = state();
    for (int round = 0; round < 2; round++) {
      Behest behest = Behest.open(options);
      CompletableFuture<Long> endless = WorkOrders.spin(behest, "spinning");
      System.out.println(WorkOrders.span(behest, List.of(java.time.LocalDate.EPOCH, java.time.LocalDate.MAX)).get().least());
      behest.close();
      behest.close();
      System.out.println(endless.isCancelled() + " " + messageOf(() -> WorkOrders.fib(behest, 1)));
    }
    System.out.println(state().equals(before) ? "as before" : before + "\n" + state());
  }

  /** The JDK's own idle thread for child processes goes by itself. */
  static List<Object> state() throws Exception {
    return Arrays.asList(
        Thread.getAllStackTraces().keySet().stream().map(Thread::getName).filter(name -> !name.startsWith("process reaper")).sorted().toList(),
        ProcessHandle.current().descendants().count(),
        new TreeMap<>(System.getProperties()),
        ObjectInputFilter.Config.getSerialFilter(),
        System.out,
        System.err,
        List.of(new java.io.File(System.getProperty("java.io.tmpdir")).list()));
  }

  static void mistakes() throws Exception {
    System.out.println(messageOf(() -> Behest.open("--slots", "-1")));
    System.out.println(messageOf(() -> Behest.open("--slot")).lines().findFirst().orElseThrow());
    System.out.println(messageOf(() -> Behest.open("-J-Xnonsense")).lines().findFirst().orElseThrow());
    System.out.println(messageOf(() -> Behest.connect("127.0.0.1:1", Path.of("no.key"))));
    try (Behest behest = Behest.open()) {
      System.out.println(messageOf(() -> WorkOrders.apply(behest, n -> n, 1)).contains("must be Serializable"));
      System.out.println(failureOf(WorkOrders.quit(behest)).getMessage());
      System.out.println(messageOf(() -> WorkOrders.fib(behest, 1)));
    }
  }

  static Throwable failureOf(Future<?> future) throws InterruptedException {
    try {
      throw new AssertionError(future.get());
    } catch (ExecutionException e) {
      return e.getCause();
    }
  }

  static String messageOf(Callable<?> action) throws Exception {
    try {
      throw new AssertionError(action.call());
    } catch (RuntimeException e) {
      return e.getMessage();
    }
  }
}
