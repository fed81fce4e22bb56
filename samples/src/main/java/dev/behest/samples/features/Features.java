package dev.behest.samples.features;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the set of a table's columns that tells its classes apart best. */
public final class Features {
  private Features() {}

  public static void main(String[] args) {
    int exitCode = run(args, System.out, System.err);
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  static int run(String[] args, PrintStream out, PrintStream err) {
    Options options;
    Table table;
    try {
      options = Options.parse(args);
      if (options.help()) {
        out.print(Options.HELP);
        return 0;
      }
      table = load(options);
    } catch (BadInputException e) {
      err.println("features: " + e.getMessage());
      return e.exitCode();
    }
    Report.warnings(table).forEach(warning -> err.println("features: " + warning));
    Tally tally = Search.all(Evidence.of(table));
    out.println(options.json() ? Report.json(table, tally) : Report.text(table, tally));
    return 0;
  }

  private static Table load(Options options) {
    String file = options.file();
    Sheet sheet =
        file == null
            ? Table.bundledSheet()
            : Sheet.read(file, () -> Files.readAllBytes(Path.of(file)));
    return TableReader.read(sheet, options.columns(), options.label(), options.decimal());
  }
}
