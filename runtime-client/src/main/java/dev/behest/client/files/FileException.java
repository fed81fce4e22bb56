package dev.behest.client.files;

import java.io.IOException;
import java.io.Serial;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;

/** A file cannot be passed, staged or put in its place. The message says which, and why. */
public final class FileException extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  public FileException(String message) {
    super(message);
  }

  /** {@code what} is as in "Cannot read in.dat". */
  public FileException(String what, IOException cause) {
    super(what + ": " + reasonOf(cause), cause);
  }

  private static String reasonOf(IOException cause) {
    return switch (cause) {
      case NoSuchFileException missing -> missing.getFile() + " does not exist";
      case AccessDeniedException denied -> "no permission to use " + denied.getFile();
      case FileSystemLoopException loop -> loop.getFile() + " links to a directory that holds it";
      case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
      default -> String.valueOf(cause.getMessage());
    };
  }
}
