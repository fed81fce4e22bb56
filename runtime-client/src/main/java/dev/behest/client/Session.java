package dev.behest.client;

import dev.behest.protocol.RefusedException;
import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;

/** One joining of a server. It ends when the server restarts, or takes the client for lost. */
final class Session {
  final long id = new SecureRandom().nextLong();

  private final CompletableFuture<Session> successor = new CompletableFuture<>();

  void giveWayTo(Session next) {
    successor.complete(next);
  }

  void close() {
    successor.completeExceptionally(new RefusedException("The client has left."));
  }

  Session awaitSuccessor() {
    return successor.join();
  }

  /** Waits for the event or for its own end, and returns whether the event has come. */
  boolean outlasts(CompletableFuture<?> event) {
    CompletableFuture.anyOf(event, successor).join();
    return event.isDone();
  }

  boolean isOver() {
    return successor.isDone();
  }
}
