package dev.behest.samples.features;

/** A mistake in the options or the file. The message is the one line that the user sees. */
final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitCode;

  private BadInputException(int exitCode, String message) {
    super(message.replaceAll("\\R", " "));
    this.exitCode = exitCode;
  }

  static BadInputException usage(String problem) {
    return new BadInputException(2, problem);
  }

  static BadInputException at(String place, String problem) {
    return new BadInputException(1, place + ": " + problem);
  }

  int exitCode() {
    return exitCode;
  }
}
