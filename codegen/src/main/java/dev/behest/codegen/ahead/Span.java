package dev.behest.codegen.ahead;

/** The instructions from {@code first} to {@code last}, by index. */
public record Span(int first, int last) {
  public boolean contains(int index) {
    return index >= first && index <= last;
  }

  int size() {
    return last - first + 1;
  }
}
