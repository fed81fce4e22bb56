package dev.behest.server.simulation;

import dev.behest.protocol.Input;
import dev.behest.protocol.Payload;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A node of a call tree whose answer is known. It works, makes its plain calls and its guesses,
 * waits for the former, works, claims or drops the guesses, waits for everything, and works again.
 *
 * @param millis how long each of the three stretches of work takes
 * @param fatalStretch the stretch at whose end its vice shows
 */
record Procedure(
    String name, int attempts, int millis, Vice vice, int fatalStretch, List<Call> calls) {
  /** Inputs that only a wrong guess is given. No other value is negative. */
  static final long ENDLESS = -1;

  static final long FATAL = -2;

  enum Vice {
    NONE,
    /** The client has time to say who did it. */
    EXITS,
    HALTS
  }

  enum Guessed {
    NOT,
    RIGHTLY,
    WRONGLY,
    ENDLESSLY,
    FATALLY
  }

  /** {@code producer} is the earlier call whose result is the input, or -1. */
  record Call(Procedure callee, int producer, Guessed guessed) {}

  static Procedure generate(
      World world, int depth, int killerPercent, int guessPercent, Map<String, Procedure> all) {
    List<Call> calls = new ArrayList<>();
    for (int i = 0, count = depth == 0 ? 0 : world.between(1, 4); i < count; i++) {
      int producer = i > 0 && world.chance(35) ? world.between(0, i - 1) : -1;
      calls.add(
          new Call(
              generate(world, world.between(0, depth - 1), killerPercent, guessPercent, all),
              producer >= 0 && calls.get(producer).guessed() == Guessed.NOT ? producer : -1,
              world.chance(guessPercent) ? world.pick(List.of(Guessed.values())) : Guessed.NOT));
    }
    Procedure procedure =
        new Procedure(
            "Tree.p" + all.size(),
            world.pick(List.of(1, 2, 2, 3, 3, 3)),
            world.pick(List.of(1, 30, 400, 1500)),
            world.chance(killerPercent)
                ? world.pick(List.of(Vice.EXITS, Vice.HALTS, Vice.HALTS))
                : Vice.NONE,
            world.between(0, 2),
            calls);
    all.put(procedure.name(), procedure);
    return procedure;
  }

  /** Whether neither it nor anything that it calls kills a client. */
  boolean isInnocent() {
    return vice == Vice.NONE && calls.stream().allMatch(call -> call.callee().isInnocent());
  }

  /** What running it serially gives. */
  long answer(long input) {
    long[] results = new long[calls.size()];
    long sum = start(input);
    for (int i = 0; i < results.length; i++) {
      Call call = calls.get(i);
      results[i] =
          call.callee().answer(call.producer() < 0 ? mix(input, i) : results[call.producer()]);
      sum = mix(sum, results[i]);
    }
    return sum;
  }

  long start(long input) {
    return mix(input, name.hashCode());
  }

  static long mix(long left, long right) {
    return ((left * 31 + right + 1) * 0x9E3779B97F4A7C15L) >>> 1;
  }

  static Payload encode(long value) {
    return new Payload.Inline(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
  }

  static long decode(Input value) {
    return ByteBuffer.wrap(((Payload.Inline) value).bytes()).getLong();
  }

  @Override
  public String toString() {
    return name;
  }
}
