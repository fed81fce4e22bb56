package dev.behest.server.book;

/** What is expected of an order that a policy has placed. Times are seconds since 1970. */
final class Booking {
  /** When its inputs should be there. */
  final double arrival;

  /** Whether they come over the link of the client's site. */
  final boolean crossesSites;

  /** Whether it was given only so that they would arrive early. */
  final boolean isAhead;

  /** When it got a slot, as far as the server can tell, or NaN if it has none yet. */
  double start = Double.NaN;

  boolean isRecalled;

  Booking(double arrival, boolean crossesSites, boolean isAhead) {
    this.arrival = arrival;
    this.crossesSites = crossesSites;
    this.isAhead = isAhead;
  }

  boolean hasStarted() {
    return !Double.isNaN(start);
  }
}
