package dev.behest.server.simulation;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.server.Mailbox;
import dev.behest.server.Switchboard;
import dev.behest.server.book.Event;
import dev.behest.server.book.OrderBook;
import dev.behest.server.policy.Energy;
import dev.behest.server.policy.EstimatedFinish;
import dev.behest.server.policy.Fifo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real switchboard, book and mailboxes, in a process that can crash. */
final class ServerProcess {
  private record Poll(Mailbox mailbox, long received, Consumer<Supplier<Batch<Command>>> reply) {}

  final FakeDisk disk;
  private final World world;
  private final Referee referee;
  private final List<Poll> polls = new ArrayList<>();

  /** Null while the server is down. */
  @Nullable Switchboard board;

  ServerProcess(World world, Referee referee) {
    this.world = world;
    this.referee = referee;
    this.disk = new FakeDisk(referee::written);
    start();
  }

  void crash(long downMillis) {
    if (board != null) {
      world.log("server", "crashes for", downMillis);
      board = null;
      polls.clear();
      disk.crash(world);
      referee.serverCrashed();
      world.after(downMillis, this::start);
    }
  }

  /** Holds the call, as the real server's thread does, until there is an answer or time is up. */
  void receive(long session, long received, Consumer<Supplier<Batch<Command>>> reply) {
    Poll poll = new Poll(board.poll(session), received, reply);
    polls.add(poll);
    world.after(
        Mailbox.POLL_MILLIS,
        () -> {
          if (polls.remove(poll)) {
            answer(poll);
          }
        });
  }

  void answerPolls() {
    for (int i = polls.size() - 1; i >= 0; i--) {
      if (polls.get(i).mailbox().hasAnswer(polls.get(i).received())) {
        answer(polls.remove(i));
      }
    }
  }

  private static void answer(Poll poll) {
    poll.reply().accept(() -> poll.mailbox().nextNow(poll.received()));
  }

  private void start() {
    world.log("server", "starts", "");
    Switchboard started =
        new Switchboard(
            new OrderBook(
                List.of(new EstimatedFinish(), new EstimatedFinish(), new Fifo(), new Energy())
                    .get(world.between(0, 3)),
                world.between(0, 2)),
            disk,
            () -> world.now,
            disk.lastJobNumber());
    board = started;
    disk.unfinished().forEach(started::step);
    tick(started);
  }

  private void tick(Switchboard owner) {
    world.after(
        1000,
        () -> {
          if (board == owner) {
            owner.step(new Event.Tick());
            answerPolls();
            tick(owner);
          }
        });
  }
}
