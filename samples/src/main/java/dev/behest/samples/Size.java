package dev.behest.samples;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** An optional argument of a sample: a whole number from {@code least} to {@code most}. */
public record Size(String name, int byDefault, int least, int most) {
  /** A size from 1 to {@code most}. */
  public Size(String name, int byDefault, int most) {
    this(name, byDefault, 1, most);
  }

  /** Returns a value for each size. After a bad argument it prints one line and exits with 2. */
  public static int[] parseOrExit(String sample, String[] args, Size... sizes) {
    try {
      return parse(args, sizes);
    } catch (IllegalArgumentException e) {
      String names = Arrays.stream(sizes).map(size -> "[" + size.name + "]").collect(joining(" "));
      System.err.println(sample + ": " + e.getMessage() + " Usage: " + sample + " " + names);
      System.exit(2);
      throw e;
    }
  }

  static int[] parse(String[] args, Size... sizes) {
    if (args.length > sizes.length) {
      throw new IllegalArgumentException("'" + args[sizes.length] + "' is one argument too many.");
    }
    int[] values = new int[sizes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = i < args.length ? sizes[i].valueOf(args[i]) : sizes[i].byDefault;
    }
    return values;
  }

  private int valueOf(String text) {
    long value = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          name + " must be a whole number from " + least + " to " + most + ", not '" + text + "'.");
    }
    return (int) value;
  }
}
