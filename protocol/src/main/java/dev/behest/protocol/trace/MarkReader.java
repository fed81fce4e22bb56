package dev.behest.protocol.trace;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.behest.protocol.KryoMode;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link MarkWriter} wrote. */
public final class MarkReader {
  static {
    KryoMode.makeSafe();
  }

  private final Input in;
  private final List<String> texts = new ArrayList<>();
  private final long sent;

  public MarkReader(byte[] bytes) {
    in = new Input(bytes);
    sent = in.readLong();
  }

  public long sent() {
    return sent;
  }

  public List<Mark> marks() {
    List<Mark> marks = new ArrayList<>();
    while (!in.end()) {
      marks.add(mark());
    }
    return marks;
  }

  private Mark mark() {
    int tag = count();
    return switch (tag) {
      case MarkWriter.BEGUN ->
          new Mark.Begun(count(), new OrderHeader(id(), idOrNull(), text(), text()), time());
      case MarkWriter.CALLED ->
          new Mark.Called(
              count(),
              id(),
              number(),
              count(),
              number(),
              time(),
              folded(),
              edges(),
              edges(),
              in.readBoolean());
      case MarkWriter.STRETCH -> new Mark.Stretch(count(), work(), edges(), text());
      case MarkWriter.ENDED ->
          new Mark.Ended(
              count(),
              time(),
              OrderState.valueOf(text()),
              number(),
              number(),
              number(),
              list(
                  () ->
                      new PortionTime(in.readBoolean(), text(), textOrNull(), number(), number())));
      case MarkWriter.STINT ->
          new Mark.Stint(text(), Mark.Use.valueOf(text()), count(), time(), time(), number());
      case MarkWriter.MOVED -> new Mark.Moved(number(), textOrNull(), number(), time(), time());
      case MarkWriter.HITS -> new Mark.Hits(number(), number(), number(), number());
      case MarkWriter.OUTPUT -> new Mark.Output(count(), in.readString());
      case MarkWriter.MEMBER -> new Mark.Member(count(), text());
      default -> throw new IllegalArgumentException("Unknown kind of mark: " + tag);
    };
  }

  private Work work() {
    return new Work(number(), number(), number(), number(), number(), folded());
  }

  private Work.Folded folded() {
    return new Work.Folded(number(), number(), number(), number());
  }

  private List<Edge> edges() {
    return list(() -> new Edge(idOrNull(), number(), number()));
  }

  private <T> List<T> list(Supplier<T> element) {
    List<T> list = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      list.add(element.get());
    }
    return List.copyOf(list);
  }

  private OrderId id() {
    return requireNonNull(idOrNull());
  }

  private @Nullable OrderId idOrNull() {
    return in.readBoolean() ? new OrderId(in.readLong(), in.readLong()) : null;
  }

  private String text() {
    return requireNonNull(textOrNull());
  }

  private @Nullable String textOrNull() {
    int index = count();
    if (index == texts.size()) {
      texts.add(in.readString().intern());
    }
    return index < 0 ? null : texts.get(index);
  }

  private long time() {
    return sent - number();
  }

  private int count() {
    return (int) number();
  }

  private long number() {
    return in.readVarLong(false);
  }
}
