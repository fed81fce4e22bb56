package dev.behest.codegen.ahead;

import org.jspecify.annotations.Nullable;

/**
 * What a piece of code may do beyond its own objects. Each part names one place that does so, as in
 * "calls Files.write (Log.java:12)", or is null.
 *
 * @param writes something that cannot be taken back, or that Behest cannot see into
 * @param reads a look at a file or a setting, which gives the same answer only while nobody writes
 */
public record Conduct(@Nullable String writes, @Nullable String reads, @Nullable String prints) {
  static final Conduct NONE = new Conduct(null, null, null);

  Conduct and(Conduct other) {
    return new Conduct(
        writes != null ? writes : other.writes,
        reads != null ? reads : other.reads,
        prints != null ? prints : other.prints);
  }

  /** For output that cannot be held back. */
  Conduct withPrintsAsWrites() {
    return new Conduct(writes != null ? writes : prints, reads, null);
  }
}
