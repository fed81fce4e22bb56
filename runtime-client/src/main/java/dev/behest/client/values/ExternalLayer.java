package dev.behest.client.values;

import java.io.Externalizable;
import java.io.IOException;

/** The whole state of one of the JDK's {@link Externalizable} classes, as java.time uses. */
record ExternalLayer(SerialLayer streams) implements Layer {
  @Override
  public void write(Object value, Sink out, Types types) throws IOException {
    ((Externalizable) value).writeExternal(new SerialOutput(streams, value, out, types));
  }

  @Override
  public void read(Object target, Source in) throws IOException, ClassNotFoundException {
    ((Externalizable) target).readExternal(new SerialInput(streams, target, in));
  }

  @Override
  public boolean onlyAssigns() {
    return false;
  }

  @Override
  public boolean canUpdate() {
    return false;
  }
}
