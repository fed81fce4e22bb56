package dev.behest.protocol.trace;

import com.esotericsoftware.kryo.io.Output;
import dev.behest.protocol.KryoMode;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.PortionTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the marks of one {@link Segment}. Stores hold these bytes, so {@link MarkReader} must go
 * on reading all that any release has written.
 *
 * <p>First comes the time of sending. Each mark is then a tag and its components in order: numbers
 * of variable length, times counted back from the sending, and each text only the first time.
 */
public final class MarkWriter {
  static final int BEGUN = 1;
  static final int CALLED = 2;
  static final int STRETCH = 3;
  static final int ENDED = 4;
  static final int STINT = 5;
  static final int MOVED = 6;
  static final int HITS = 7;
  static final int MEMBER = 8;
  static final int OUTPUT = 9;

  static {
    KryoMode.makeSafe();
  }

  private final Output out = new Output(256, -1);
  private final Map<String, Integer> texts = new HashMap<>();
  private final long sent;

  private MarkWriter(long sent) {
    this.sent = sent;
  }

  public static byte[] write(long sent, List<Mark> marks) {
    MarkWriter writer = new MarkWriter(sent);
    writer.out.writeLong(sent);
    for (Mark mark : marks) {
      writer.write(mark);
    }
    return writer.out.toBytes();
  }

  private void write(Mark mark) {
    switch (mark) {
      case Mark.Begun it -> {
        numbers(BEGUN, it.run());
        id(it.order().id());
        id(it.order().parent());
        text(it.order().procedure());
        text(it.order().site());
        numbers(sent - it.time());
      }
      case Mark.Called it -> {
        numbers(CALLED, it.run());
        id(it.order());
        numbers(it.ordinal(), it.stretch(), it.offset(), sent - it.time());
        folded(it.lead());
        edges(it.inputs());
        edges(it.outputs());
        out.writeBoolean(it.outputsStay());
      }
      case Mark.Stretch it -> {
        Work work = it.work();
        numbers(STRETCH, it.run());
        numbers(work.own(), work.parallel(), work.suited(), work.helped(), work.onDevice());
        folded(work.folded());
        edges(it.awaited());
        text(it.place());
      }
      case Mark.Ended it -> {
        numbers(ENDED, it.run(), sent - it.time());
        text(it.state().name());
        numbers(it.copying(), it.fetching(), it.folded(), it.portions().size());
        it.portions().forEach(this::portion);
      }
      case Mark.Stint it -> {
        numbers(STINT);
        text(it.lane());
        text(it.use().name());
        numbers(it.run(), sent - it.start(), sent - it.end(), it.busy());
      }
      case Mark.Moved it -> {
        numbers(MOVED, it.value());
        text(it.from());
        numbers(it.bytes(), sent - it.start(), sent - it.end());
      }
      case Mark.Hits it -> numbers(HITS, it.cached(), it.reused(), it.found(), it.missed());
      case Mark.Output it -> {
        numbers(OUTPUT, it.run());
        out.writeString(it.text());
      }
      case Mark.Member it -> {
        numbers(MEMBER, it.slots());
        text(it.site());
      }
    }
  }

  private void folded(Work.Folded folded) {
    numbers(folded.calls(), folded.nanos(), folded.stall(), folded.waits());
  }

  private void portion(PortionTime portion) {
    out.writeBoolean(portion.isParallel());
    text(portion.place());
    text(portion.device());
    numbers(portion.runs(), portion.nanos());
  }

  private void edges(List<Edge> edges) {
    numbers(edges.size());
    for (Edge edge : edges) {
      id(edge.producer());
      numbers(edge.value(), edge.bytes());
    }
  }

  private void id(@Nullable OrderId id) {
    out.writeBoolean(id != null);
    if (id != null) {
      out.writeLong(id.high());
      out.writeLong(id.low());
    }
  }

  private void text(@Nullable String text) {
    Integer known = text == null ? Integer.valueOf(-1) : texts.putIfAbsent(text, texts.size());
    numbers(known != null ? known : texts.size() - 1);
    if (known == null) {
      out.writeString(text);
    }
  }

  private void numbers(long... numbers) {
    for (long number : numbers) {
      out.writeVarLong(number, false);
    }
  }
}
