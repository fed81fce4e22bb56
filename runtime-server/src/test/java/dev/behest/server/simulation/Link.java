package dev.behest.server.simulation;

import dev.behest.protocol.RefusedException;
import dev.behest.server.Switchboard;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One process's way to the server. A call is repeated until it has an answer. Either half of it can
 * be lost or late, and the request can arrive twice, but none outlives the server that it was for.
 */
final class Link {
  private static final int RETRY_MILLIS = 3_000;

  /** In percent of messages, until {@code end}. */
  record Weather(int drops, int duplicates, int delays, long end) {}

  /** What the server does with a request. It gives its answer to the consumer, now or later. */
  interface Request<T> {
    void serve(Consumer<Supplier<T>> reply);
  }

  private final World world;
  private final ServerProcess server;
  private final Weather weather;
  long cutUntil;
  long pausedUntil;
  boolean isDead;

  Link(World world, ServerProcess server, Weather weather) {
    this.world = world;
    this.server = server;
    this.weather = weather;
  }

  /** Runs something in the process, unless it has died. A pause puts it off. */
  void after(long millis, Runnable action) {
    world.after(
        millis,
        () -> {
          if (world.now < pausedUntil) {
            after(pausedUntil - world.now, action);
          } else if (!isDead) {
            action.run();
          }
        });
  }

  boolean isUp() {
    return server.board != null && world.now >= cutUntil;
  }

  <T> void call(Supplier<T> request, Consumer<T> answered, Consumer<RefusedException> refused) {
    callAndWait(reply -> reply.accept(request), answered, refused);
  }

  <T> void callAndWait(
      Request<T> request, Consumer<T> answered, Consumer<RefusedException> refused) {
    new Call<>(request, answered, refused).attempt();
  }

  private boolean befalls(int percent) {
    return world.now < weather.end() && world.chance(percent);
  }

  /** Returns the time that a message takes, or -1 if it is lost. */
  private int passage() {
    if (!isUp() || befalls(weather.drops())) {
      return -1;
    }
    return world.between(
        1, befalls(weather.delays()) ? world.pick(List.of(500, 4_000, 40_000)) : 5);
  }

  private final class Call<T> {
    private final Request<T> request;
    private final Consumer<T> answered;
    private final Consumer<RefusedException> refused;

    /** Only the latest try is listened to. */
    private int tries;

    Call(Request<T> request, Consumer<T> answered, Consumer<RefusedException> refused) {
      this.request = request;
      this.answered = answered;
      this.refused = refused;
    }

    void attempt() {
      int number = ++tries;
      deliver(number);
      if (befalls(weather.duplicates())) {
        deliver(number);
      }
      after(
          RETRY_MILLIS,
          () -> {
            if (tries == number) {
              attempt();
            }
          });
    }

    private void deliver(int number) {
      Switchboard addressee = server.board;
      int millis = passage();
      if (millis >= 0) {
        world.after(
            millis,
            () -> {
              if (server.board == addressee) {
                try {
                  request.serve(answer -> reply(number, answer));
                } catch (RefusedException e) {
                  reply(number, () -> refused.accept(e));
                }
                server.answerPolls();
              }
            });
      }
    }

    private void reply(int number, Supplier<T> answer) {
      try {
        T value = answer.get();
        reply(number, () -> answered.accept(value));
      } catch (RefusedException.Unreachable e) {
        // The next try may go differently.
      } catch (RefusedException e) {
        reply(number, () -> refused.accept(e));
      }
    }

    private void reply(int number, Runnable arrival) {
      int millis = passage();
      if (millis >= 0) {
        after(
            millis,
            () -> {
              if (tries == number) {
                tries++;
                arrival.run();
              }
            });
      }
    }
  }
}
