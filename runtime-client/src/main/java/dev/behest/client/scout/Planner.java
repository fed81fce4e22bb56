package dev.behest.client.scout;

import dev.behest.client.values.StandIns;
import dev.behest.codegen.classes.DeclaredProcedure;
import org.jspecify.annotations.Nullable;

/**
 * Who a scout reports to. It is called on the scout's thread, while the loop's own thread waits.
 */
public interface Planner {
  /**
   * A call that the scout has come to.
   *
   * @param arguments each a value or a {@link Promise}; null if any is unknown
   * @param standIns what the objects among them will hold by then
   * @param place its file and line
   * @param crossing whether a loop has ended and begun again since the call before
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Call(
      DeclaredProcedure procedure,
      @Nullable Object @Nullable [] arguments,
      StandIns standIns,
      String place,
      boolean crossing) {}

  /** A result that is not known, but that can be passed straight into another order. */
  record Promise(Object handle) {}

  /** What the scout should do next. */
  enum Pace {
    GO_ON,
    PAUSE,
    STOP
  }

  /** Whether to go on when the loop around the lookout ends, if another is around that. */
  boolean mayLeaveInnerLoop();

  @Nullable Promise meet(Call call);

  /**
   * Asked after each call, and now and then between them, with the steps taken since last asked.
   */
  Pace pace(int steps);
}
