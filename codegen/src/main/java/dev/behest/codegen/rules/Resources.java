package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes;
import java.util.Collections;
import java.util.Set;
import org.objectweb.asm.Type;

/** The types whose objects belong to one process, and so can never travel. */
final class Resources {
  private static final Set<String> WITH_ALL_SUBTYPES =
      Set.of(
          "java/io/InputStream",
          "java/io/OutputStream",
          "java/io/Reader",
          "java/io/Writer",
          "java/io/RandomAccessFile",
          "java/lang/Process",
          "java/lang/Thread",
          "java/net/DatagramSocket",
          "java/net/ServerSocket",
          "java/net/Socket",
          "java/net/URLConnection",
          "java/net/http/HttpClient",
          "java/sql/Connection",
          "java/sql/PreparedStatement",
          "java/sql/Statement",
          "java/util/Scanner",
          "java/util/concurrent/ExecutorService",
          "java/util/stream/BaseStream");

  /** A program's own class may implement these and be an ordinary value. */
  private static final Set<String> WITH_JDK_SUBTYPES =
      Set.of("java/nio/channels/Channel", "java/util/concurrent/Executor");

  private Resources() {}

  static boolean include(Type type, OwnCode code) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    if (!Refs.canChange(element)) {
      return false;
    }
    String name = element.getInternalName();
    Set<String> supertypes = code.supertypes(name);
    return !Collections.disjoint(supertypes, WITH_ALL_SUBTYPES)
        || (Classes.isJdk(name) && !Collections.disjoint(supertypes, WITH_JDK_SUBTYPES));
  }
}
