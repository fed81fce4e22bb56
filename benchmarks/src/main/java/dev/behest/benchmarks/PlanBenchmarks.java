package dev.behest.benchmarks;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.behest.benchmarks.programs.Merges;
import dev.behest.benchmarks.programs.Shapes;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** What {@code plan} says, beside what then happens. */
final class PlanBenchmarks {
  private static final int LINK = 10;
  private static final int CLIENTS = 4;

  private final Launcher launcher;

  PlanBenchmarks(Launcher launcher) {
    this.launcher = launcher;
  }

  /** Runs the shapes that are among the names, or all if none is. */
  void predictions(List<String> names) throws IOException, InterruptedException {
    System.out.printf("| Job | 1 client | 2 | 5 | 10 |%n%s|%n", "| --- ".repeat(5));
    List<String> chosen = Shapes.NAMES.stream().filter(names::contains).toList();
    for (String shape : chosen.isEmpty() ? Shapes.NAMES : chosen) {
      double[] alone = onClients(shape, 1);
      String job = launcher.lastJob();
      System.out.printf(Locale.ROOT, "| %s | %.1f s |", shape, alone[1]);
      for (int clients : List.of(2, 5, 10)) {
        JsonObject plan = launcher.json("plan", job, "--clients", "" + clients).getAsJsonObject();
        double predicted = plan.get("predictedSeconds").getAsDouble();
        double[] real = onClients(shape, clients);
        requireSame(alone[0], real[0]);
        double error = 100 * (predicted / real[1] - 1);
        System.out.printf(
            Locale.ROOT,
            " %.2f for %.2f s, %+.1f%%%s |",
            predicted,
            real[1],
            error,
            Math.abs(error) > 10 ? ", **missed**" : "");
      }
      System.out.println();
    }
    System.out.println();
  }

  void moves() throws IOException, InterruptedException {
    double answer = Launcher.figuresOf(launcher.run(List.of("--slots", "1"), Merges.class))[0];
    String initial = launcher.home().resolve("initial.json").toString();
    String optimized = launcher.home().resolve("optimized.json").toString();
    JsonObject plan =
        launcher
            .json(
                "plan",
                launcher.lastJob(),
                "--clients",
                "" + CLIENTS,
                "--bandwidth",
                "" + LINK,
                "--save",
                optimized,
                "--save-initial",
                initial)
            .getAsJsonObject();
    System.out.printf("| Placement | Foreseen | Moved | Time |%n%s|%n", "| --- ".repeat(4));
    follow(
        "Initial plan",
        List.of("--plan", initial),
        plan.getAsJsonObject("before").get("bytesMoved"),
        answer);
    follow(
        "After O1 and O2",
        List.of("--plan", optimized),
        plan.getAsJsonObject("after").get("bytesMoved"),
        answer);
    follow("No plan", List.of(), plan.get("predictedBytes"), answer);
    System.out.println();
  }

  private void follow(String name, List<String> options, JsonElement foreseen, double answer)
      throws IOException, InterruptedException {
    try (Campus campus = new Campus(launcher, Network.UNLIMITED)) {
      for (int i = 0; i < CLIENTS; i++) {
        campus.addClient(Network.CORE, LINK, 1);
      }
      campus.run(Shapes.class, "warm-up");
      double[] figures = campus.run(options, Merges.class);
      requireSame(answer, figures[0]);
      System.out.printf(
          Locale.ROOT,
          "| %s | %.0f MB | %.0f MB | %.1f s |%n",
          name,
          foreseen.getAsLong() / 1e6,
          campus.bytesFetched() / 1e6,
          figures[1]);
    }
  }

  private double[] onClients(String shape, int clients) throws IOException, InterruptedException {
    return Launcher.figuresOf(
        launcher.run(List.of("--clients", "" + clients, "--slots", "1"), Shapes.class, shape));
  }

  private static void requireSame(double expected, double answer) {
    if (answer != expected) {
      throw new IllegalStateException("The answer was " + answer + ", not " + expected);
    }
  }
}
