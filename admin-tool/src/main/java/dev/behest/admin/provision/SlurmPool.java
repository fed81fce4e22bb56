package dev.behest.admin.provision;

import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.rmi.RemoteException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps as many Slurm jobs as {@link Sizing} asks for, and replaces those that end. */
final class SlurmPool {
  private static final Duration PERIOD = Duration.ofSeconds(1);

  /** Sites mind being polled, so Slurm is asked only about missing clients, and ever less often. */
  private static final Duration FIRST_ASKING = Duration.ofSeconds(2);

  private static final Duration LAST_ASKING = Duration.ofSeconds(60);

  /** So many jobs in a row that end without joining show a fault that more would not mend. */
  private static final int MOST_FAILURES = 3;

  private final Slurm slurm;
  private final Server server;
  private final Sizing sizing;
  private final List<Sizing.Member> members = new ArrayList<>();
  private final Set<String> reasons = new HashSet<>();
  private Duration askingPause = FIRST_ASKING;
  private Instant askedAt = Instant.EPOCH;
  private Instant submitFrom = Instant.EPOCH;
  private boolean hasSubmitted;
  private int failures;
  private @Nullable String lastTrouble;

  SlurmPool(Slurm slurm, Server server, Sizing sizing) {
    this.slurm = slurm;
    this.server = server;
    this.sizing = sizing;
  }

  /** Returns only if clients cannot be had, and has then said why. */
  void keep() throws InterruptedException {
    while (failures < MOST_FAILURES) {
      try {
        step(Instant.now());
      } catch (RemoteException | RefusedException.Unreachable e) {
        trouble("The server does not answer. Its clients wait for it.");
      } catch (RefusedException e) {
        if (!hasSubmitted) {
          throw e;
        }
        trouble(String.valueOf(e.getMessage()));
      }
      Thread.sleep(PERIOD);
    }
    Terminal.note("Giving up, since " + failures + " jobs in a row have ended without joining.");
  }

  private void trouble(String message) {
    if (!message.equals(lastTrouble)) {
      Terminal.note(message);
    }
    lastTrouble = message;
  }

  private void step(Instant now) throws RemoteException {
    Sizing.Load load =
        sizing.isFixed() ? new Sizing.Load(server.clients(), 0, 0) : Sizing.Load.of(server);
    members.forEach(member -> match(member, load.clients()));
    if (members.stream().anyMatch(member -> member.client == null)
        && !now.isBefore(askedAt.plus(askingPause))) {
      askedAt = now;
      askingPause = Collections.min(List.of(LAST_ASKING, askingPause.multipliedBy(3).dividedBy(2)));
      Map<String, String> alive = slurm.alive();
      dropEnded(alive.keySet());
      alive.values().stream()
          .filter(reason -> !reason.matches("None|Prolog|") && reasons.add(reason))
          .forEach(reason -> Terminal.note("Slurm has a job waiting. Its reason is: " + reason));
    }
    Sizing.Change change = sizing.decide(members, load, now);
    for (Sizing.Member member : change.surplus()) {
      slurm.cancel(member.job);
      members.remove(member);
      Terminal.note("Cancelled Slurm job " + member.job + ", which is not needed.");
    }
    for (int i = 0; i < change.more() && failures < MOST_FAILURES && now.isAfter(submitFrom); i++) {
      // A refusal may be the site's limit on waiting jobs, which passes.
      submitFrom = now.plus(LAST_ASKING);
      members.add(new Sizing.Member(slurm.submit()));
      submitFrom = Instant.EPOCH;
      askingPause = FIRST_ASKING;
      hasSubmitted = true;
      Terminal.note("Submitted Slurm job " + members.getLast().job + ".");
    }
  }

  private void match(Sizing.Member member, List<Server.Client> clients) {
    String prefix = Slurm.clientName(member.job) + "-";
    Server.Client found =
        clients.stream().filter(it -> it.name().startsWith(prefix)).findAny().orElse(null);
    if (found != null && !member.hasJoined) {
      member.hasJoined = true;
      failures = 0;
      Terminal.note(Words.joined(found));
    } else if (found == null && member.client != null) {
      askingPause = FIRST_ASKING;
    }
    member.client = found;
  }

  private void dropEnded(Set<String> alive) {
    List<Sizing.Member> ended =
        members.stream().filter(member -> !alive.contains(member.job)).toList();
    members.removeAll(ended);
    for (Sizing.Member member : ended) {
      Terminal.note(
          "Slurm job "
              + member.job
              + (member.hasJoined ? " has ended." : " ended without joining."));
    }
    // Many that fail at once, as when a user cancels all that wait, count as one.
    ended.stream()
        .filter(member -> !member.hasJoined)
        .findFirst()
        .ifPresent(
            member -> {
              failures++;
              Terminal.note(slurm.whyEnded(member.job));
            });
  }
}
