package dev.behest.admin.setup;

import org.jspecify.annotations.Nullable;

/**
 * What one check has found.
 *
 * @param mend what to do about it, if anything
 */
record Finding(Verdict verdict, String found, @Nullable String mend) {
  enum Verdict {
    OK,
    /** Behest works, but not all of it, or not as well as it could. */
    NOTE,
    FAULT
  }

  static Finding ok(String found) {
    return new Finding(Verdict.OK, found, null);
  }

  static Finding note(String found, String mend) {
    return new Finding(Verdict.NOTE, found, mend);
  }

  static Finding fault(String found, @Nullable String mend) {
    return new Finding(Verdict.FAULT, found, mend);
  }
}
