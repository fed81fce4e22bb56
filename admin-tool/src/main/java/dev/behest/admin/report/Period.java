package dev.behest.admin.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A time for which the job kept at most one slot working, or some, or all that it had. */
public record Period(Kind kind, long start, long end) {
  /** The three kinds. */
  public enum Kind {
    SERIAL("serial"),
    PARTLY_PARALLEL("partly parallel"),
    FULLY_PARALLEL("fully parallel");

    final String words;

    Kind(String words) {
      this.words = words;
    }
  }

  long nanos() {
    return end - start;
  }

  /** Adds this to the end of the list, or lengthens the last. */
  void appendTo(List<Period> periods) {
    boolean goesOn = !periods.isEmpty() && periods.getLast().kind == kind;
    periods.add(goesOn ? new Period(kind, periods.removeLast().start, end) : this);
  }

  /** Joins those that are shorter than {@code least} into ones of their main kind. */
  static List<Period> smoothed(List<Period> periods, long least) {
    List<Period> smooth = new ArrayList<>();
    Map<Kind, Long> nanos = new EnumMap<>(Kind.class);
    long start = 0;
    for (Period period : periods) {
      nanos.merge(period.kind, period.nanos(), Long::sum);
      if (period.end - start >= least || period.end == periods.getLast().end) {
        Kind main = Collections.max(nanos.entrySet(), Map.Entry.comparingByValue()).getKey();
        new Period(main, start, period.end).appendTo(smooth);
        nanos.clear();
        start = period.end;
      }
    }
    return smooth;
  }
}
