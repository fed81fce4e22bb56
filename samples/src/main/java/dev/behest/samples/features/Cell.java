package dev.behest.samples.features;

/** A cell's text, without padding, and where it stands. Lines and columns count from 1. */
record Cell(String file, long line, int column, String text) {
  private static final int LONGEST_QUOTE = 40;

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Returns the text, unless it was damaged in decoding. */
  String checkedText() {
    if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
      throw error("this is not UTF-8 text; save the file as CSV UTF-8");
    }
    return text;
  }

  String quoted() {
    boolean cut = text.length() > LONGEST_QUOTE;
    return '"' + (cut ? text.substring(0, LONGEST_QUOTE) + "..." : text) + '"';
  }

  BadInputException error(String problem) {
    return BadInputException.at(file + ", line " + line + ", column " + column, problem);
  }
}
