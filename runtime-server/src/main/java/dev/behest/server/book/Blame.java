package dev.behest.server.book;

import dev.behest.protocol.OrderId;
import dev.behest.protocol.Outcome;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The clients that have been lost under one order. Its job keeps this by the order's id, since an
 * order that takes its owner's client with it comes back as a new entry.
 */
final class Blame {
  /** How many of the results that are kept after a loss are looked at for one that is new. */
  private static final int KEEPS_TO_NOTE = 1_000;

  private static final int MOST_LOST_TO_GUESSES = 3;

  /** Since it last got anywhere. */
  int clientsLost;

  /** These also had a guess, which may have been the cause. They cost no attempt. */
  int clientsLostToGuesses;

  /** Set once it has been given up on. */
  @Nullable Outcome verdict;

  private final Set<OrderId> kept = new HashSet<>();
  private int keepsToNote;

  void loseClient() {
    clientsLost++;
    keepsToNote = KEEPS_TO_NOTE;
  }

  /** A result has been kept at or below it. Only a new one shows that it is getting somewhere. */
  void noteKept(OrderId result) {
    if (keepsToNote > 0) {
      keepsToNote--;
      if (kept.add(result)) {
        clientsLost = 0;
      }
    }
  }

  /** Each new attempt could make the same fatal guess, or hide behind a harmless one. */
  boolean shunsGuesses() {
    return clientsLostToGuesses >= MOST_LOST_TO_GUESSES;
  }
}
