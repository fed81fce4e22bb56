package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/**
 * What a capture in a loop that runs ahead may draw on.
 *
 * @param untouched null unless the loop reports its writes
 * @param standIns null unless the capture is for a guess
 * @param remembers whether a large argument that is new is worth keeping
 */
public record Recall(
    KnownParts known,
    @Nullable Untouched untouched,
    @Nullable StandIns standIns,
    boolean remembers) {
  /** Returns the part that encoding the argument alone would give, if that is known. */
  @Nullable KnownPart find(Object argument) {
    KnownPart part = known.find(argument);
    if (part == null
        || (standIns != null
            && standIns.hasChangedAny(object -> part.writer.visitOf(object) != null))) {
      return null;
    } else if (untouched != null && untouched.contains(part)) {
      return part;
    } else if (standIns != null && known.isTrusting) {
      part.wasTrusted = true;
      return part;
    } else if (!part.isUnchanged()) {
      known.isTrusting &= !part.wasTrusted;
      known.forget(argument);
      return null;
    }
    // A guess may be made in the middle of a call that the loop has already reported.
    if (untouched != null && standIns == null) {
      untouched.add(part);
    }
    return part;
  }

  boolean mayRemember(Object argument, GraphWriter writer) {
    return remembers
        && (standIns == null
            || (!standIns.isOwn(argument)
                && !writer.usedStandIns()
                && !standIns.hasChangedAny(object -> writer.visitOf(object) != null)));
  }
}
