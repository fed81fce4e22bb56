package dev.behest.protocol;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.ImmutableCollectionsSerializers;
import com.esotericsoftware.kryo.util.Pool;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Encodes messages. Only the types that a message can hold are registered, so no other decodes.
 *
 * <p>The messages that every published order or every batch costs are written out by hand, in
 * {@link MessageWriter} and {@link MessageReader}: Kryo's reflection took a quarter of their time.
 */
final class MessageCodec {
  /** The tags of messages, inputs and outcomes. What has none of its own is left to Kryo. */
  static final int BY_KRYO = 0;

  static final int PUBLISHED = 1;
  static final int ASSIGN = 2;
  static final int FINISHED = 3;
  static final int BOUND = 4;
  static final int HEARD = 5;
  static final int INLINE = 6;
  static final int SUCCEEDED = 7;
  static final int APPETITE = 8;
  static final int COUNTED = 9;
  static final int UNREADY = 10;

  static {
    KryoMode.makeSafe();
  }

  private static final Pool<Kryo> KRYOS =
      new Pool<>(true, false) {
        @Override
        protected Kryo create() {
          Kryo kryo = new Kryo();
          kryo.register(ArrayList.class);
          ImmutableCollectionsSerializers.registerSerializers(kryo);
          Set<Type> seen = new HashSet<>();
          register(kryo, Report.class, seen);
          register(kryo, Command.class, seen);
          return kryo;
        }
      };

  private MessageCodec() {}

  static byte[] encode(List<?> messages) {
    Kryo kryo = KRYOS.obtain();
    byte[] bytes = new MessageWriter(kryo, messages.size()).writeAll(messages);
    KRYOS.free(kryo);
    return bytes;
  }

  static List<?> decode(byte[] bytes) {
    Kryo kryo = KRYOS.obtain();
    List<?> messages = new MessageReader(kryo, bytes).readAll();
    KRYOS.free(kryo);
    return messages;
  }

  private static void register(Kryo kryo, Type type, Set<Type> seen) {
    if (!seen.add(type)) {
      return;
    }
    if (type instanceof ParameterizedType collection) {
      for (Type element : collection.getActualTypeArguments()) {
        register(kryo, element, seen);
      }
    } else if (type instanceof Class<?> named && named.isSealed()) {
      for (Class<?> permitted : named.getPermittedSubclasses()) {
        register(kryo, permitted, seen);
      }
    } else if (type instanceof Class<?> named) {
      kryo.register(named);
      for (RecordComponent part :
          named.isRecord() ? named.getRecordComponents() : new RecordComponent[0]) {
        register(kryo, part.getGenericType(), seen);
      }
    }
  }
}
