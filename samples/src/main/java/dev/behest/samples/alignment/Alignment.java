package dev.behest.samples.alignment;

import dev.behest.Order;
import dev.behest.samples.Size;

/** Scores the best global alignment of two sequences, as Needleman and Wunsch do, tile by tile. */
public final class Alignment {
  static final int MATCH = 1;
  static final int MISMATCH = -1;
  static final int GAP = -2;

  /** A tile's last row and last column of scores. Each starts one cell before the tile. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written once returned.
  record Edges(int[] bottom, int[] right) {}

  private Alignment() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "alignment",
            args,
            new Size("LENGTH", 40_000, 1_000_000),
            new Size("TILE", 2000, 1_000_000));
    Mutation pair = Mutation.random(sizes[0], 1);
    int best = bestScore(pair.original(), pair.mutant(), sizes[1]);
    System.out.println("Bases: " + pair.original().length() + " and " + pair.mutant().length());
    System.out.println("Score of the mutations that were made: " + pair.score());
    System.out.println("Best score, which cannot be lower: " + best);
  }

  static int bestScore(String a, String b, int side) {
    String[] rows = pieces(a, side);
    String[] columns = pieces(b, side);
    Edges[][] tiles = new Edges[rows.length + 1][columns.length + 1];
    for (int i = 0; i < rows.length; i++) {
      tiles[i + 1][0] = border(i * side, rows[i].length());
    }
    for (int j = 0; j < columns.length; j++) {
      tiles[0][j + 1] = border(j * side, columns[j].length());
    }
    for (int i = 1; i <= rows.length; i++) {
      for (int j = 1; j <= columns.length; j++) {
        tiles[i][j] = tile(rows[i - 1], columns[j - 1], tiles[i - 1][j], tiles[i][j - 1]);
      }
    }
    int[] lastRow = tiles[rows.length][columns.length].bottom();
    return lastRow[lastRow.length - 1];
  }

  @Order
  static Edges tile(String a, String b, Edges upper, Edges left) {
    int[] row = upper.bottom().clone();
    int[] right = new int[a.length() + 1];
    right[0] = row[b.length()];
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = left.right()[i];
      for (int j = 1; j <= b.length(); j++) {
        int paired = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? MATCH : MISMATCH);
        diagonal = row[j];
        row[j] = Math.max(paired, Math.max(row[j], row[j - 1]) + GAP);
      }
      right[i] = row[b.length()];
    }
    return new Edges(row, right);
  }

  /** Outside the table, one sequence has not begun and the other is all gaps. */
  private static Edges border(int start, int length) {
    int[] scores = new int[length + 1];
    for (int i = 0; i <= length; i++) {
      scores[i] = (start + i) * GAP;
    }
    return new Edges(scores, scores);
  }

  /** An empty sequence is one empty piece, so that there is always a last tile. */
  private static String[] pieces(String sequence, int side) {
    String[] pieces = new String[Math.max(1, Math.ceilDiv(sequence.length(), side))];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = sequence.substring(i * side, Math.min((i + 1) * side, sequence.length()));
    }
    return pieces;
  }
}
