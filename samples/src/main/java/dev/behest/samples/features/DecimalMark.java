package dev.behest.samples.features;

import java.util.regex.Pattern;

/** The two ways to write a number: 1,234.5 and 1.234,5. */
enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char mark;
  private final char thousands;
  private final Pattern number;

  DecimalMark(char mark, char thousands) {
    this.mark = mark;
    this.thousands = thousands;
    // Double.parseDouble alone would also take NaN, 0x1p3 and 1d.
    String whole = "(\\d+|[1-9]\\d{0,2}([" + thousands + " '’]\\d{3})+)";
    String digits = "(" + whole + "([" + mark + "]\\d*)?|[" + mark + "]\\d+)";
    number = Pattern.compile("[-+−]?" + digits + "([eE][-+]?\\d+)?");
  }

  static boolean isNumber(String text) {
    return POINT.reads(text) || COMMA.reads(text);
  }

  /** Whether the two marks give {@code text} different values, as they do 1,001. */
  static boolean isAmbiguous(String text) {
    return COMMA.reads(text) && POINT.reads(text) && POINT.parse(text) != COMMA.parse(text);
  }

  boolean reads(String text) {
    return number.matcher(text).matches();
  }

  boolean occursIn(String text) {
    return text.indexOf(mark) >= 0;
  }

  /** Returns the value of a text that this mark {@link #reads}. */
  double parse(String text) {
    String ungrouped =
        text.replace(String.valueOf(thousands), "")
            .replace(" ", "")
            .replace("'", "")
            .replace("’", "");
    return Double.parseDouble(ungrouped.replace(mark, '.').replace('−', '-'));
  }
}
