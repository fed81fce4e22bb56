package dev.behest.admin.graph;

/** A procedure, and the file and line that call it. The main order has none. */
public record CallLine(String procedure, String site) {
  @Override
  public String toString() {
    return site.isEmpty() ? procedure : procedure + " (called at " + site + ")";
  }
}
