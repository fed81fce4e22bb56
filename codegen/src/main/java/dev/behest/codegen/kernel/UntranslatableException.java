package dev.behest.codegen.kernel;

/** Says where and why a P portion cannot become a kernel. */
public final class UntranslatableException extends Exception {
  private static final long serialVersionUID = 1;

  UntranslatableException(String place, String reason) {
    super(place + ": " + reason);
  }
}
