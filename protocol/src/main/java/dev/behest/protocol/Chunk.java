package dev.behest.protocol;

import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.Serial;
import java.rmi.RemoteException;
import org.jspecify.annotations.Nullable;

/**
 * Part of a large value. It goes from the sender's array straight into the receiver's, since fresh
 * memory for two copies costs about as much as the network does.
 */
public final class Chunk implements Externalizable {
  /** A remote call that returns a chunk. */
  public interface Call {
    @Nullable Chunk call() throws RemoteException;
  }

  @Serial private static final long serialVersionUID = 2;
  private static final ScopedValue<Chunk> DESTINATION = ScopedValue.newInstance();

  private final byte[] array;
  private final int offset;
  private int length;

  public Chunk(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  /** For deserialization. */
  public Chunk() {
    this(new byte[0], 0, 0);
  }

  /** Returns whether the call has filled this one's part of its array. */
  public boolean receive(Call call) throws RemoteException {
    Chunk chunk = ScopedValue.where(DESTINATION, this).call(call::call);
    return chunk != null && chunk.length == length;
  }

  @Override
  public void writeExternal(ObjectOutput out) throws IOException {
    out.writeInt(length);
    out.write(array, offset, length);
  }

  @Override
  public void readExternal(ObjectInput in) throws IOException {
    length = in.readInt();
    if (!DESTINATION.isBound() || length > DESTINATION.get().length) {
      throw new InvalidObjectException("Nobody has asked for this chunk");
    }
    in.readFully(DESTINATION.get().array, DESTINATION.get().offset, length);
  }
}
