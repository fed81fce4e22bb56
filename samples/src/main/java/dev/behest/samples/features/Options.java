package dev.behest.samples.features;

import static dev.behest.samples.features.BadInputException.usage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command line. Null stands for what was not given. */
record Options(
    @Nullable String file,
    @Nullable Integer columns,
    @Nullable String label,
    @Nullable DecimalMark decimal,
    boolean json,
    boolean help) {

  static final int BUNDLED_COLUMNS = 23;

  static final String HELP =
      """
      Usage: features [FILE.csv] [--columns N] [--label NAME] [--decimal MARK] [--json]

      Tries every subset of a table's columns, to find which tells its classes apart best.

        FILE.csv        a header, then rows of numbers with a class (default: the bundled wdbc.csv)
        --columns N     take the first N features, at most %d (default: all, or %d of wdbc.csv)
        --label NAME    the column that holds the class (default: the last)
        --decimal MARK  point or comma, for a file whose numbers could be read either way
        --json          print one JSON object
        --help          print this
      """
          .formatted(Evidence.MAX_COLUMNS, BUNDLED_COLUMNS);

  static Options parse(String... args) {
    String file = null;
    Integer columns = null;
    String label = null;
    DecimalMark decimal = null;
    boolean json = false;
    Deque<String> rest = new ArrayDeque<>(List.of(args));
    while (!rest.isEmpty()) {
      String arg = rest.pop();
      if (arg.matches("--(columns|label|decimal)=.*")) {
        rest.push(arg.substring(arg.indexOf('=') + 1));
        arg = arg.substring(0, arg.indexOf('='));
      }
      switch (arg) {
        case "--help", "-h" -> {
          return new Options(null, null, null, null, false, true);
        }
        case "--json" -> json = true;
        case "--columns" -> columns = columns(valueOf(arg, rest));
        case "--label" -> label = valueOf(arg, rest);
        case "--decimal" -> decimal = decimal(valueOf(arg, rest));
        default -> {
          if (arg.startsWith("-")) {
            throw usage("unknown option " + arg + "; --help lists the options");
          }
          if (file != null) {
            throw usage("give one file, not both " + file + " and " + arg);
          }
          file = arg;
        }
      }
    }
    if (file == null && columns == null) {
      columns = BUNDLED_COLUMNS;
    }
    return new Options(file, columns, label, decimal, json, false);
  }

  private static String valueOf(String option, Deque<String> rest) {
    if (rest.isEmpty()) {
      throw usage(option + " needs a value");
    }
    return rest.pop();
  }

  private static int columns(String text) {
    int columns = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    if (columns < 1 || columns > Evidence.MAX_COLUMNS) {
      throw usage("--columns takes a number from 1 to " + Evidence.MAX_COLUMNS + ", not " + text);
    }
    return columns;
  }

  private static DecimalMark decimal(String text) {
    return switch (text) {
      case "point", "." -> DecimalMark.POINT;
      case "comma", "," -> DecimalMark.COMMA;
      default -> throw usage("--decimal takes point or comma, not " + text);
    };
  }
}
