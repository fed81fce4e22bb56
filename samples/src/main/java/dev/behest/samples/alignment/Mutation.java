package dev.behest.samples.alignment;

import java.util.Random;

/** Random DNA, a copy with mistakes, and the score of aligning the two as the copy was made. */
record Mutation(String original, String mutant, int score) {
  private static final String BASES = "ACGT";

  static Mutation random(int length, long seed) {
    Random random = new Random(seed);
    StringBuilder original = new StringBuilder();
    StringBuilder mutant = new StringBuilder();
    int score = 0;
    while (original.length() < length) {
      int base = random.nextInt(4);
      switch (random.nextInt(50)) {
        case 0 -> {
          original.append(BASES.charAt(base));
          score += Alignment.GAP;
        }
        case 1 -> {
          mutant.append(BASES.charAt(base));
          score += Alignment.GAP;
        }
        case 2, 3 -> {
          original.append(BASES.charAt(base));
          mutant.append(BASES.charAt((base + 1) % 4));
          score += Alignment.MISMATCH;
        }
        default -> {
          original.append(BASES.charAt(base));
          mutant.append(BASES.charAt(base));
          score += Alignment.MATCH;
        }
      }
    }
    return new Mutation(original.toString(), mutant.toString(), score);
  }
}
