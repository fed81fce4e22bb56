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

  @Serial private static final long serialVersionUID = 1;
  private static final ScopedValue<byte[]> DESTINATION = ScopedValue.newInstance();

  private final byte[] source;
  private int offset;
  private int length;

  public Chunk(byte[] source, int offset, int length) {
    this.source = source;
    this.offset = offset;
    this.length = length;
  }

  /** For deserialization. */
  public Chunk() {
    this(new byte[0], 0, 0);
  }

  /** Returns how many bytes have been put at their place in {@code value}. */
  public static int receive(byte[] value, Call call) throws RemoteException {
    Chunk chunk = ScopedValue.where(DESTINATION, value).call(call::call);
    return chunk == null ? 0 : chunk.length;
  }

  @Override
  public void writeExternal(ObjectOutput out) throws IOException {
    out.writeInt(offset);
    out.writeInt(length);
    out.write(source, offset, length);
  }

  @Override
  public void readExternal(ObjectInput in) throws IOException {
    if (!DESTINATION.isBound()) {
      throw new InvalidObjectException("Nobody has asked for a chunk");
    }
    offset = in.readInt();
    length = in.readInt();
    in.readFully(DESTINATION.get(), offset, length);
  }
}
