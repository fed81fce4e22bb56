package dev.behest.samples.features;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.behest.samples.features.Tally.Subset;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The answer, for people or for programs. */
final class Report {
  private Report() {}

  /** A class of one row is allowed, but is more often a slip of the keyboard. */
  static List<String> warnings(Table table) {
    int[] sizes = table.classSizes();
    return IntStream.range(0, sizes.length)
        .filter(label -> sizes[label] == 1)
        .mapToObj(table.classes()::get)
        .map(name -> "only one row has the class \"" + name + "\", so it always counts as wrong")
        .toList();
  }

  static String text(Table table, Tally tally) {
    var classes = new StringJoiner(", ");
    int[] sizes = table.classSizes();
    for (int label = 0; label < sizes.length; label++) {
      classes.add(sizes[label] + " " + table.classes().get(label));
    }
    var lines = new StringJoiner(System.lineSeparator());
    lines.add(String.format(Locale.ROOT, "Rows: %,d (%s)", table.rows(), classes));
    lines.add(String.format(Locale.ROOT, "Subsets tried: %,d", tally.subsets()));
    lines.add("").add("Columns  Correct  Best subset");
    for (int size = 1; size <= table.features().size(); size++) {
      Subset subset = tally.bestOfSize(size);
      lines.add(
          String.format(Locale.ROOT, "%7d  %7d  %s", size, subset.correct(), names(table, subset)));
    }
    Subset best = tally.best();
    lines.add("");
    lines.add(
        String.format(
            Locale.ROOT,
            "Best: %,d of %,d rows (%.1f%%) with %s",
            best.correct(),
            table.rows(),
            100.0 * best.correct() / table.rows(),
            names(table, best)));
    return lines.toString();
  }

  private static String names(Table table, Subset subset) {
    return String.join(", ", table.features(subset.mask()));
  }

  static String json(Table table, Tally tally) {
    var features = new JsonArray();
    table.features(tally.best().mask()).forEach(features::add);
    var best = new JsonObject();
    best.addProperty("correct", tally.best().correct());
    best.add("features", features);

    var json = new JsonObject();
    json.addProperty("rows", table.rows());
    json.addProperty("columns", table.features().size());
    json.addProperty("subsets", tally.subsets());
    json.addProperty("totalCorrect", tally.totalCorrect());
    json.add("best", best);
    return json.toString();
  }
}
