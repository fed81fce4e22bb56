package dev.behest.server.book;

import static dev.behest.server.Examples.order;
import static dev.behest.server.Examples.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import dev.behest.protocol.UnreadyId;
import dev.behest.protocol.Want;
import dev.behest.server.Examples;
import dev.behest.server.policy.EstimatedFinish;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OrderBookTest {
  private static final long RUN = 1;
  private static final long A = 2;
  private static final long B = 3;
  private static final long MAIN_EPOCH = 1;
  private static final JobSpec JOB = Examples.job(1, "UTC");
  private static final OrderId ROOT = OrderId.root(JOB.id());
  private static final Payload VALUE = new Payload.Inline(new byte[] {1});

  private final OrderBook book = new OrderBook(new EstimatedFinish(), 1);
  private final List<Instruction.Tell> told = new ArrayList<>();
  private final Map<OrderId, OrderState> recorded = new HashMap<>();

  @BeforeEach
  void startJob() {
    step(new Event.Joined(new Hello("run", RUN, 0, 0, JOB.id(), 0), ""));
    step(new Event.Joined(new Hello("a", A, 0, 1, null, 0), ""));
    step(new Event.Joined(new Hello("b", B, 0, 1, null, 0), ""));
    step(new Event.Submitted(JOB, 1, RUN));
    told.clear();
  }

  @Test
  void anOrderWaitsForItsInputsAndIsForgottenOnceHeard() {
    OrderSpec first = order(ROOT, 0);
    OrderSpec second = order(ROOT, 1, new UnreadyId(first.id(), 0));
    publish(first, second);
    want(A, 5);
    Command.Assign assigned = take(A, Command.Assign.class);
    assertThat(assigned.order()).isEqualTo(first);

    report(A, new Report.Finished(assigned.epoch(), success(VALUE)));
    assertThat(take(RUN, Command.Bound.class).outcome()).isEqualTo(success(VALUE));
    assertThat(take(A, Command.Assign.class).order().inputs()).containsExactly(VALUE);

    // The owner named the first order's result before it had heard of it.
    publish(order(ROOT, 2, new UnreadyId(first.id(), 0)));
    assertThat(take(A, Command.Assign.class).order().inputs()).containsExactly(VALUE);
    report(RUN, new Report.Heard(MAIN_EPOCH, first.id(), 0));
    assertThat(book.size()).isEqualTo(3);
  }

  @Test
  void aFailureBindsALongChainOfDependents() {
    List<OrderSpec> chain = new ArrayList<>(List.of(order(ROOT, 0)));
    while (chain.size() < 50_000) {
      chain.add(order(ROOT, chain.size(), new UnreadyId(chain.getLast().id(), 0)));
    }
    publish(chain.toArray(OrderSpec[]::new));
    want(A, 1);
    report(
        A,
        new Report.Finished(
            take(A, Command.Assign.class).epoch(), new Outcome.Failed("no", null, null)));
    List<Command.Bound> bound = takeAll(RUN, Command.Bound.class);
    assertThat(bound).hasSameSizeAs(chain);
    assertThat(bound.getLast().outcome())
        .isEqualTo(new Outcome.SameAs(new UnreadyId(chain.get(49_998).id(), 0)));
  }

  @Test
  void aChainFollowsItsFirstOrderToOneClient() {
    List<Command.Assign> assigned = assignChain(3);
    assertThat(assigned)
        .map(Command.Assign::leader)
        .containsExactly(0L, assigned.get(0).epoch(), assigned.get(1).epoch());

    assigned.forEach(link -> report(A, new Report.Finished(link.epoch(), success(VALUE))));
    assertThat(takeAll(RUN, Command.Bound.class)).hasSize(3);
    assertThat(takeAll(A, Command.Assign.class)).isEmpty();
  }

  @Test
  void aFailureCallsAllItsFollowersBack() {
    List<Command.Assign> assigned = assignChain(50_000);
    report(
        A, new Report.Finished(assigned.getFirst().epoch(), new Outcome.Failed("no", null, null)));

    assertThat(takeAll(A, Command.Abandon.class)).hasSize(49_999);
    assertThat(recorded.values()).filteredOn(OrderState.FAILED::equals).hasSize(50_000);
  }

  @Test
  void theRestOfAChainMovesOnWhenItsClientLeaves() {
    report(A, new Report.Finished(assignChain(3).getFirst().epoch(), success(VALUE)));
    step(new Event.Left(A));
    want(B, 5);

    assertThat(take(B, Command.Assign.class).order().inputs()).containsExactly(VALUE);
    assertThat(recorded).containsEntry(ROOT.child(2), OrderState.WAITING);
  }

  @Test
  void ordersThatCouldRunSideBySideDoNotFollow() {
    Input first = new UnreadyId(ROOT.child(0), 0);
    publish(order(ROOT, 0), order(ROOT, 1, first), order(ROOT, 2, first));
    report(A, new Report.Appetite(1, 100, 0, false));
    assertThat(takeAll(A, Command.Assign.class)).hasSize(1);
  }

  @Test
  void aValueIsAskedOfItsHolderAndThenOfAll() {
    Payload.Stored value =
        new Payload.Stored(DataId.of(new byte[1]), 1, new Payload.Holder("a", "", 1, 0));
    step(new Event.Wanted(JOB.id(), value, Want.UNREACHABLE));
    assertThat(take(A, Command.Upload.class).value()).isEqualTo(value);
    assertThat(book.isLost(JOB.id(), value)).isFalse();

    step(new Event.Wanted(JOB.id(), value, Want.LOST));
    assertThat(take(RUN, Command.Remake.class).value()).isEqualTo(value);
    assertThat(book.isLost(JOB.id(), value)).isTrue();
  }

  @Test
  void aLargeClusterIsNotToldOfEverySlotThatFallsIdle() {
    for (long session = 10; session < 60; session++) {
      step(new Event.Joined(new Hello("c" + session, session, 0, 1, null, 0), ""));
      publish(order(ROOT, session));
      want(session, 1);
    }
    for (int turn = 1; turn <= 20; turn++) {
      want(A, turn);
      publish(order(ROOT, 100 + turn));
    }
    assertThat(takeAll(10, Command.Share.class)).map(Command.Share::count).containsExactly(1);

    step(new Event.Tick());
    assertThat(take(10, Command.Share.class).count()).isZero();
  }

  private List<Command.Assign> assignChain(int links) {
    List<OrderSpec> chain = new ArrayList<>(List.of(order(ROOT, 0)));
    while (chain.size() < links) {
      chain.add(order(ROOT, chain.size(), new UnreadyId(chain.getLast().id(), 0)));
    }
    publish(chain.toArray(OrderSpec[]::new));
    report(A, new Report.Appetite(1, links, 0, false));
    return takeAll(A, Command.Assign.class);
  }

  @Test
  void idleSlotsAreFilledBeforeAnyQueue() {
    report(A, new Report.Appetite(1, 100, 0, false));
    report(B, new Report.Appetite(1, 1, 0, false));
    publish(order(ROOT, 0), order(ROOT, 1), order(ROOT, 2));
    assertThat(takeAll(A, Command.Assign.class)).hasSize(2);
    assertThat(takeAll(B, Command.Assign.class)).hasSize(1);
  }

  @Test
  void aBusyClientIsAskedToShareWhileAnotherIsIdle() {
    OrderSpec parent = order(ROOT, 0);
    publish(parent);
    want(A, 1);
    long epoch = take(A, Command.Assign.class).epoch();
    assertThat(takeAll(A, Command.Share.class)).isEmpty();
    want(B, 1);
    assertThat(take(A, Command.Share.class)).isEqualTo(new Command.Share(List.of(JOB.id()), 1));
    report(A, new Report.Published(epoch, order(parent.id(), 0)));
    assertThat(take(B, Command.Assign.class).order().id()).isEqualTo(parent.id().child(0));
  }

  @Test
  void anOrderThatIsHandedBackHasNoPast() {
    publish(order(ROOT, 0));
    want(A, 1);
    report(A, new Report.Returned(take(A, Command.Assign.class).epoch()));
    want(B, 1);
    assertThat(take(B, Command.Assign.class).order()).isEqualTo(order(ROOT, 0));
  }

  @Test
  void aSilentClientsOrderRunsAgainAndItsChildrenAreAbandoned() {
    OrderSpec parent = order(ROOT, 0);
    publish(parent);
    want(A, 1);
    long lostEpoch = take(A, Command.Assign.class).epoch();
    report(A, new Report.Published(lostEpoch, order(parent.id(), 0)));
    want(B, 2);
    long childEpoch = take(B, Command.Assign.class).epoch();

    for (int tick = 0; tick <= OrderBook.SILENT_TICKS; tick++) {
      assertThat(book.clients()).hasSize(3);
      step(new Event.Polled(RUN));
      step(new Event.Polled(B));
      step(new Event.Tick());
    }
    assertThat(take(B, Command.Abandon.class).epoch()).isEqualTo(childEpoch);
    assertThat(take(B, Command.Assign.class).order()).isEqualTo(parent.asOf(true, false));

    report(A, new Report.Finished(lostEpoch, success(VALUE)));
    report(B, new Report.Finished(childEpoch, success(VALUE)));
    assertThat(takeAll(RUN, Command.Bound.class)).isEmpty();
  }

  @Test
  void lossesUseUpAttemptsAndLeavingDoesNot() {
    publish(order(ROOT, 0));
    want(A, 1);
    step(new Event.Left(A));
    for (long session = 10; session < 12; session++) {
      step(new Event.Joined(new Hello("b", session, 0, 1, null, 0), ""));
      want(session, 1);
      take(session, Command.Assign.class);
    }
    assertThat(takeAll(RUN, Command.Bound.class)).isEmpty();
    step(new Event.Joined(new Hello("b", 12, 0, 1, null, 0), ""));
    assertThat(((Outcome.Failed) take(RUN, Command.Bound.class).outcome()).text())
        .startsWith("Gave up on Main.f");
  }

  @Test
  void aJobEndsWithItsRunAndLeavesNothingBehind() {
    publish(order(ROOT, 0), order(ROOT, 1));
    want(A, 1);
    long epoch = take(A, Command.Assign.class).epoch();
    step(new Event.Left(RUN));
    assertThat(take(A, Command.Abandon.class).epoch()).isEqualTo(epoch);
    assertThat(take(A, Command.Close.class).ending().state()).isEqualTo(JobState.CANCELLED);
    want(A, 5);
    assertThat(takeAll(A, Command.Assign.class)).isEmpty();
    assertThat(book.size()).isZero();
  }

  @Test
  void jobsTakeTurnsButNeverShareAClientAcrossSettings() {
    publish(order(ROOT, 0), order(ROOT, 1));
    step(new Event.Submitted(Examples.job(2, "UTC"), 2, null));
    step(new Event.Submitted(Examples.job(3, "Asia/Tokyo"), 3, null));
    want(A, 9);
    assertThat(takeAll(A, Command.Assign.class))
        .map(assign -> assign.job().bits())
        .containsExactly(1L, 2L, 1L);
    want(B, 1);
    assertThat(take(B, Command.Assign.class).job().bits()).isEqualTo(3);
  }

  @Test
  void aBusyClientIsGivenAFewOrdersOfEveryJob() {
    step(new Event.Submitted(Examples.job(2, "UTC"), 2, null));
    want(A, 1);
    take(A, Command.Assign.class);
    publish(order(ROOT, 0), order(ROOT, 1), order(ROOT, 2));
    List<Command.Assign> share = takeAll(A, Command.Assign.class);
    assertThat(share).hasSize(2);
    report(A, new Report.Finished(share.getFirst().epoch(), success(VALUE)));
    assertThat(take(A, Command.Assign.class).order().id()).isEqualTo(ROOT.child(2));
  }

  @Test
  void aJobThatIsOnOneClientIsAskedForOrdersForAnotherThatIsBusy() {
    want(A, 1);
    publish(order(ROOT, 0));
    want(B, 1);
    step(new Event.Submitted(Examples.job(2, "UTC"), 2, null));
    told.clear();
    tick(1, A);
    assertThat(take(A, Command.Share.class)).isEqualTo(new Command.Share(List.of(JOB.id()), 1));
  }

  @Test
  void aClientIsLeftToRunDryForAJobWithOtherSettings() {
    publish(order(ROOT, 0), order(ROOT, 1));
    want(A, 1);
    long epoch = take(A, Command.Assign.class).epoch();
    step(new Event.Submitted(Examples.job(2, "Asia/Tokyo"), 2, null));
    step(new Event.Left(B));
    tick(1, A);
    report(A, new Report.Appetite(1, 9, 1, false));
    assertThat(takeAll(A, Command.Assign.class)).isEmpty();
    report(A, new Report.Finished(epoch, success(VALUE)));
    assertThat(take(A, Command.Assign.class).job().bits()).isEqualTo(2);
  }

  @Test
  void aClientIsNotLeftToRunDryOfAGuess() {
    publish(Examples.guess(ROOT, 0, 1));
    want(A, 1);
    take(A, Command.Assign.class);
    step(new Event.Submitted(Examples.job(2, "Asia/Tokyo"), 2, null));
    step(new Event.Left(B));
    tick(1, A);
    report(A, new Report.Appetite(1, 2, 1, false));
    publish(order(ROOT, 1));
    assertThat(take(A, Command.Assign.class).order()).isEqualTo(order(ROOT, 1));
  }

  @Test
  void aJobThatHasChangedItsSettingsSharesNoClientWithOneThatHasNot() {
    step(new Event.Submitted(Examples.job(2, "UTC"), 2, null));
    want(A, 9);
    take(A, Command.Assign.class);
    JobSpec.Defaults french = new JobSpec.Defaults(Map.of(), "fr", "fr", "UTC");
    publish(
        new OrderSpec(
            order(ROOT, 0).header(), 1, 2, Needs.NONE, false, 1, false, 0, french, List.of()));
    assertThat(takeAll(A, Command.Assign.class)).isEmpty();
    want(B, 1);
    assertThat(take(B, Command.Assign.class).order().defaults()).isEqualTo(french);
  }

  @Test
  void whatAnOrderPrintsReachesTheRunBeforeItsResult() {
    publish(order(ROOT, 0));
    want(A, 1);
    long epoch = take(A, Command.Assign.class).epoch();
    report(
        A,
        new Printed(JOB.id(), false, new byte[] {'x'}),
        new Report.Finished(epoch, success(VALUE)));
    assertThat(takeAll(RUN, Command.class))
        .hasExactlyElementsOfTypes(Printed.class, Command.Bound.class);
  }

  @Test
  void whatIsNeededGoesBeforeAGuessAndEvenBesideOne() {
    publish(Examples.guess(ROOT, 0, 1), Examples.guess(ROOT, 1, 2), order(ROOT, 2));
    report(RUN, new Report.Claimed(MAIN_EPOCH, ROOT.child(1)));
    want(A, 3);
    assertThat(takeAll(A, Command.Assign.class))
        .extracting(Command.Assign::order)
        .containsExactly(order(ROOT, 2), order(ROOT, 1), Examples.guess(ROOT, 0, 1));

    report(A, new Report.Appetite(3, 3, 1, true));
    publish(Examples.guess(ROOT, 3, 3), order(ROOT, 4), order(ROOT, 5));
    assertThat(take(A, Command.Assign.class).order()).isEqualTo(order(ROOT, 4));
  }

  @Test
  void aFailureUnderAGuessStaysOnRecordOnlyIfTheGuessIsClaimed() {
    want(A, 6);
    for (int call = 0; call < 3; call++) {
      Outcome failure = new Outcome.Failed("wrong", null, null);
      publish(Examples.guess(ROOT, call, call + 1));
      long guess = take(A, Command.Assign.class).epoch();
      report(A, new Report.Published(guess, order(ROOT.child(call), 0)));
      report(A, new Report.Finished(take(A, Command.Assign.class).epoch(), failure));
      report(A, new Report.Finished(guess, failure));
    }
    report(RUN, new Report.Heard(MAIN_EPOCH, ROOT.child(0), 1));
    report(RUN, new Report.Dropped(MAIN_EPOCH, List.of(ROOT.child(1))));
    report(RUN, new Report.Ended(MAIN_EPOCH, Ending.exited(0)));

    assertThat(recorded.keySet().stream().filter(id -> recorded.get(id) == OrderState.FAILED))
        .containsExactlyInAnyOrder(ROOT.child(0), ROOT.child(0).child(0));
  }

  @Test
  void aDroppedGuessGivesItsIdUpAndLateWordOfItIsIgnored() {
    publish(Examples.guess(ROOT, 0, 1));
    want(A, 2);
    long guessed = take(A, Command.Assign.class).epoch();
    report(RUN, new Report.Dropped(MAIN_EPOCH, List.of(ROOT.child(0))));
    assertThat(take(A, Command.Abandon.class).epoch()).isEqualTo(guessed);

    publish(order(ROOT, 0));
    long real = take(A, Command.Assign.class).epoch();
    report(RUN, new Report.Heard(MAIN_EPOCH, ROOT.child(0), 1));
    report(A, new Report.Finished(guessed, new Outcome.Failed("wrong", null, null)));
    assertThat(book.size()).isEqualTo(2);
    report(A, new Report.Finished(real, success(VALUE)));
    assertThat(take(RUN, Command.Bound.class).outcome()).isEqualTo(success(VALUE));
  }

  @Test
  void aGuessThatMayHaveKilledItsClientRunsAgainOnlyIfClaimedAndCostsNoAttempt() {
    publish(order(ROOT, 0));
    for (int round = 1; round <= 3; round++) {
      publish(Examples.guess(ROOT, round, round));
      step(new Event.Joined(new Hello("a", 10 + round, 0, 2, null, 0), ""));
      want(10 + round, 9);
      assertThat(takeAll(10 + round, Command.Assign.class))
          .extracting(assign -> assign.order().id())
          .containsExactly(ROOT.child(0), ROOT.child(round));
      step(new Event.Joined(new Hello("a", 20 + round, 0, 2, null, 0), ""));
    }
    report(RUN, new Report.Claimed(MAIN_EPOCH, ROOT.child(2)));
    want(B, 9);
    assertThat(takeAll(B, Command.Assign.class))
        .extracting(assign -> assign.order().id())
        .containsExactly(ROOT.child(0), ROOT.child(2));

    // The first order has now lost enough clients to guesses.
    publish(Examples.guess(ROOT, 4, 4));
    assertThat(takeAll(B, Command.Assign.class)).isEmpty();
  }

  @Test
  void anOrderIsNotBlamedForAClientThatWasDeadBeforeItCame() {
    publish(order(ROOT, 0));
    want(A, 1);
    rejoinA(10, 1);
    // The suspect goes to a client that a guess, since dropped, has already killed.
    report(10, new Report.Appetite(0, 0, 1, true));
    tick(Placement.SUSPECT_TICKS + 1, 10);
    assertThat(take(10, Command.Assign.class).order().id()).isEqualTo(ROOT.child(0));
    rejoinA(11, 1);
    assertThat(takeAll(RUN, Command.Bound.class)).isEmpty();
  }

  @Test
  void aSuspectIsNotBlamedIfAnotherOrderWokeBesideIt() {
    step(new Event.Submitted(Examples.job(2, "UTC"), 2, null));
    want(B, 1);
    Command.Assign other = take(B, Command.Assign.class);
    want(A, 1);
    publish(order(ROOT, 0));
    rejoinA(10, 1);
    report(B, new Report.Published(other.epoch(), order(other.order().id(), 0)));
    want(B, 2);
    assertThat(take(B, Command.Assign.class).order().id()).isEqualTo(ROOT.child(0));
    want(10, 1);
    report(10, new Report.Finished(take(10, Command.Assign.class).epoch(), success(VALUE)));
    step(new Event.Joined(new Hello("b", 11, 0, 1, null, 0), ""));
    assertThat(takeAll(RUN, Command.Bound.class)).isEmpty();
  }

  @Test
  void aSuspectDoesNotWaitForEverBesideAGuess() {
    publish(order(ROOT, 0));
    want(A, 1);
    rejoinA(10, 2);
    report(10, new Report.Appetite(1, 1, 1, false));
    assertThat(takeAll(10, Command.Assign.class)).isEmpty();
    tick(Placement.SUSPECT_TICKS + 1, 10);
    assertThat(take(10, Command.Assign.class).order().id()).isEqualTo(ROOT.child(0));
  }

  @Test
  void whatASuspectMakesGetsPastOrdersThatItsClientRefuses() {
    OrderSpec suspect = order(ROOT, 0);
    publish(suspect);
    want(A, 1);
    rejoinA(10, 2);
    want(10, 2);
    long epoch = take(10, Command.Assign.class).epoch();
    publish(order(ROOT, 1));
    report(10, new Report.Published(epoch, order(suspect.id(), 0)));
    tick(1, 10);
    assertThat(take(10, Command.Assign.class).order().id()).isEqualTo(suspect.id().child(0));
  }

  @Test
  void keepingTheSameResultAgainDoesNotLetAKillerOff() {
    OrderSpec killer = order(ROOT, 0);
    Kept result = new Kept.Result(killer.id().child(0), DataId.of(new byte[0]), List.of(VALUE));
    publish(killer);
    rejoinA(10, 1);
    for (long session = 10; session < 13; session++) {
      want(session, 1);
      long epoch = take(session, Command.Assign.class).epoch();
      report(session, new Report.Keep(JOB.id(), epoch, killer.id(), result, false));
      rejoinA(session + 1, 1);
    }
    assertThat(take(RUN, Command.Bound.class).outcome()).isInstanceOf(Outcome.Failed.class);
  }

  @Test
  void anOrderThatExitsWithItsOwnerOnTheSameClientStillRunsOutOfAttempts() {
    OrderSpec owner = order(ROOT, 0);
    publish(owner);
    for (long session = 10; session < 13; session++) {
      rejoinA(session, 1);
      want(session, 2);
      long epoch = take(session, Command.Assign.class).epoch();
      report(session, new Report.Published(epoch, order(owner.id(), 0)));
      if (session < 12) {
        report(session, new Report.Crashed(take(session, Command.Assign.class).epoch(), "Exit."));
        step(new Event.Left(session));
      }
    }
    assertThat(takeAll(12, Command.Assign.class)).isEmpty();
    assertThat(take(12, Command.Bound.class).outcome()).isInstanceOf(Outcome.Failed.class);
  }

  @Test
  void aClientHearsOfTheEndOfAJobThatWasResumed() {
    publish(order(ROOT, 0));
    want(A, 1);
    step(new Event.Joined(new Hello("second run", 10, 0, 0, JOB.id(), 0), ""));
    step(new Event.Resumed(JOB, 10));
    step(new Event.Cancelled(JOB.id()));
    assertThat(take(A, Command.Close.class).ending().state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aRunThatIsBackFillsAllItsSlots() {
    step(new Event.Joined(new Hello("second run", 10, 0, 1, JOB.id(), 7), ""));
    step(new Event.Reattached(JOB.id(), 10, 7));
    report(10, new Report.Published(7, order(ROOT, 0)));
    want(10, 1);
    assertThat(take(10, Command.Assign.class).epoch()).isEqualTo(8);
  }

  @Test
  void anOrderThatNeedsADeviceWaitsForOneAndHoldsUpNoOther() {
    OrderSpec needy =
        new OrderSpec(
            order(ROOT, 0).header(), 1, 2, Needs.DEVICE, false, 1, false, 0, null, List.of());
    publish(needy, order(ROOT, 1));
    report(A, new Report.Equipped(List.of(new DeviceInfo("Not for auto", true))));
    want(A, 5);
    want(B, 5);
    assertThat(take(A, Command.Assign.class).order().id()).isEqualTo(ROOT.child(1));
    assertThat(takeAll(B, Command.Assign.class)).isEmpty();

    report(B, new Report.Equipped(List.of(new DeviceInfo("GPU", false))));
    assertThat(take(B, Command.Assign.class).order()).isEqualTo(needy);
  }

  @Test
  void heavyOrdersFillAClientWithADeviceFirst() {
    report(
        B,
        new Report.Equipped(List.of(new DeviceInfo("GPU", false))),
        new Report.Appetite(1, 2, 0, false));
    report(
        A,
        new Report.SuitsDevices(JOB.id(), order(ROOT, 0).header().procedure()),
        new Report.Appetite(1, 1, 0, false));

    publish(order(ROOT, 0));
    assertThat(takeAll(A, Command.Assign.class)).isEmpty();
    publish(order(ROOT, 1), order(ROOT, 2));

    assertThat(takeAll(B, Command.Assign.class)).hasSize(2);
    assertThat(take(A, Command.Assign.class).order().id()).isEqualTo(ROOT.child(2));
  }

  private void rejoinA(long session, int slots) {
    step(new Event.Joined(new Hello("a", session, 0, slots, null, 0), ""));
  }

  private void tick(int count, long liveSession) {
    for (int i = 0; i < count; i++) {
      step(new Event.Polled(RUN));
      step(new Event.Polled(liveSession));
      step(new Event.Tick());
    }
  }

  private void publish(OrderSpec... orders) {
    report(
        RUN,
        List.of(orders).stream()
            .map(order -> new Report.Published(MAIN_EPOCH, order))
            .toArray(Report[]::new));
  }

  private void want(long session, int total) {
    report(session, new Report.Appetite(total, total, 0, false));
  }

  private void report(long session, Report... reports) {
    step(new Event.Reported(session, List.of(reports)));
  }

  private void step(Event event) {
    for (Instruction instruction : book.step(event, 1)) {
      if (instruction instanceof Instruction.Tell tell) {
        told.add(tell);
      } else if (instruction instanceof Row.Order row) {
        recorded.put(row.header().id(), row.state());
      }
    }
  }

  private <T extends Command> T take(long session, Class<T> type) {
    List<T> commands = takeAll(session, type);
    assertThat(commands).hasSize(1);
    return commands.getFirst();
  }

  private <T extends Command> List<T> takeAll(long session, Class<T> type) {
    List<T> commands =
        told.stream()
            .filter(tell -> tell.session() == session)
            .map(Instruction.Tell::command)
            .filter(type::isInstance)
            .map(type::cast)
            .toList();
    told.removeIf(tell -> tell.session() == session && type.isInstance(tell.command()));
    return commands;
  }
}
