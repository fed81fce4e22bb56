package dev.behest.client.scout;

import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.hook.Lookout;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Runs on from a lookout, through the rest of its loop, with every result unknown.
 *
 * <p>Nothing depends on the scout being right: a call claims a guess only if their arguments are
 * the same. What it must never do is have an effect. So it interprets the program's bytecode over a
 * {@link ShadowHeap}, skips whatever it does not know to be harmless, and stops at any exception.
 *
 * <p>It has a thread of its own only to keep its place. That thread and the loop's take turns, so
 * the heap is still while the scout reads it.
 */
public final class Scout {
  /** Where a lookout is. */
  public static final class Post {
    private final Routine routine;
    private final int index;

    public Post(Terrain terrain, Lookout lookout) {
      routine = terrain.routine(lookout.owner(), lookout.method());
      index = routine.indexOfCall(lookout.call());
    }

    public Member method() {
      return routine.member;
    }

    public MethodInsnNode call() {
      return (MethodInsnNode) routine.code[index];
    }

    public Span region() {
      return Objects.requireNonNull(routine.loops().regionOf(index));
    }
  }

  private static final ThreadFactory THREADS =
      Thread.ofVirtual().name("behest-scout").inheritInheritableThreadLocals(false).factory();

  private final Planner planner;
  private final Runnable work;
  private final Semaphore scoutsTurn = new Semaphore(0);
  private final Semaphore loopsTurn = new Semaphore(0);
  private boolean started;
  private volatile boolean ended;

  /** {@code frame} is what the lookout was shown, with a {@link Planner.Promise} for a result. */
  public Scout(Terrain terrain, Post post, @Nullable Object[] frame, Planner planner) {
    this.planner = planner;
    this.work = () -> run(terrain, post, frame);
  }

  /** How a frame holds a primitive of that type. */
  public static @Nullable Object slotOf(@Nullable Object boxed, Class<?> type) {
    return boxed == null ? Unknown.VALUE : Slots.from(boxed, Type.getType(type));
  }

  /** Returns when the planner has paused or stopped the scout, or it has come to an end. */
  public void resume() {
    if (ended) {
      return;
    } else if (started) {
      scoutsTurn.release();
    } else {
      started = true;
      THREADS.newThread(work).start();
    }
    loopsTurn.acquireUninterruptibly();
  }

  public void stop() {
    ended = true;
    scoutsTurn.release();
  }

  public boolean hasEnded() {
    return ended;
  }

  private void run(Terrain terrain, Post post, @Nullable Object[] frame) {
    Trail trail = new Trail(planner, this::keepPace);
    try {
      var method = post.routine.member.method();
      Slots slots =
          new Slots(Arrays.copyOf(frame, method.maxLocals + method.maxStack), frame.length);
      Span loop = planner.mayLeaveInnerLoop() ? null : post.routine.loops().loopOf(post.index);
      new Interpreter(terrain, trail)
          .run(post.routine, slots, post.index, loop != null ? loop : post.region());
    } catch (Throwable ending) {
      // The program will meet the same exception in its turn, or the scout had gone astray.
    } finally {
      ended = true;
      loopsTurn.release();
      trail.close();
    }
  }

  private void keepPace(int steps) {
    Planner.Pace pace = planner.pace(steps);
    if (pace == Planner.Pace.PAUSE) {
      loopsTurn.release();
      scoutsTurn.acquireUninterruptibly();
    }
    if (pace == Planner.Pace.STOP || ended) {
      throw new Unknown.Stop();
    }
  }
}
