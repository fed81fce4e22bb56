package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/**
 * What a capture in a loop that runs ahead may draw on.
 *
 * @param standIns null unless the capture is for a guess
 * @param remembers whether a large argument that is new is worth keeping
 */
public record Recall(KnownParts known, @Nullable StandIns standIns, boolean remembers) {
  /** Returns the part that encoding the argument alone would give, if that is known. */
  @Nullable KnownPart find(Object argument) {
    KnownPart part = known.find(argument);
    if (part == null
        || (standIns != null
            && standIns.hasChangedAny(object -> part.writer.visitOf(object) != null))) {
      return null;
    }
    if ((standIns != null && part.confirmations >= KnownParts.TRUSTED) || part.isUnchanged()) {
      return part;
    }
    known.forget(argument);
    return null;
  }

  boolean mayRemember(Object argument, GraphWriter writer) {
    return remembers
        && (standIns == null
            || (!standIns.isOwn(argument)
                && !writer.usedStandIns()
                && !standIns.hasChangedAny(object -> writer.visitOf(object) != null)));
  }
}
