package dev.behest.codegen.rules;

/**
 * One place where a program breaks the rule.
 *
 * @param line zero if the class was compiled without line numbers
 * @param tag a word to search the manual for
 * @param message what happens, and the fix
 */
public record Breach(String file, int line, String tag, String message) {
  @Override
  public String toString() {
    return new Line(file, line) + ": error: [" + tag + "] " + message;
  }
}
