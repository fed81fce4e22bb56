package dev.behest.admin.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One message between an application and its runtime.
 *
 * @param call the number of the call that it is about, or zero
 */
record Frame(Kind kind, long call, List<byte[]> parts) {
  enum Kind {
    /** To the runtime: the locales and time zone, then each property's name and value. */
    SETTINGS,
    /** To the runtime, next: the main class and its arguments, or nothing if calls will come. */
    MAIN,
    /** To the runtime: the procedure's key, which arguments may change, then each argument. */
    CALL,
    CANCEL,
    /** To the runtime, last: the application is in good health, and will clear up. */
    CLOSING,
    /** To the application: the job's id. */
    READY,
    OUT,
    ERR,
    /** To the application: the result or the exception, then the changes to the arguments. */
    RETURNED,
    THREW
  }

  static Frame ofTexts(Kind kind, List<String> texts) {
    return new Frame(kind, 0, texts.stream().map(text -> text.getBytes(UTF_8)).toList());
  }

  String text(int index) {
    return new String(parts.get(index), UTF_8);
  }

  List<String> texts() {
    return IntStream.range(0, parts.size()).mapToObj(this::text).toList();
  }

  void write(DataOutputStream out) throws IOException {
    out.writeUTF(kind.name());
    out.writeLong(call);
    out.writeInt(parts.size());
    for (byte[] part : parts) {
      out.writeInt(part.length);
      out.write(part);
    }
    out.flush();
  }

  static Frame read(DataInputStream in) throws IOException {
    Kind kind = Kind.valueOf(in.readUTF());
    long call = in.readLong();
    List<byte[]> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(new byte[in.readInt()]);
      in.readFully(parts.getLast());
    }
    return new Frame(kind, call, parts);
  }
}
