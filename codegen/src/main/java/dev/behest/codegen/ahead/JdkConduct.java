package dev.behest.codegen.ahead;

import dev.behest.codegen.classes.Classes;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What the JDK's methods do to the world outside. All that is not listed may do anything. Streams
 * and readers count as harmless, since what would connect one to a file does not.
 */
public final class JdkConduct {
  enum Kind {
    NOTHING,
    PRINTS,
    READS,
    WRITES
  }

  private static final Set<String> HARMLESS_PACKAGES =
      Set.of(
          "java/lang",
          "java/lang/annotation",
          "java/lang/ref",
          "java/math",
          "java/nio",
          "java/nio/charset",
          "java/text",
          "java/time",
          "java/time/chrono",
          "java/time/format",
          "java/time/temporal",
          "java/util",
          "java/util/concurrent/atomic",
          "java/util/function",
          "java/util/random",
          "java/util/regex",
          "java/util/stream",
          "java/util/zip");

  private static final Pattern OUTLET =
      Pattern.compile(
          "/(?!StringWriter|CharArrayWriter|ByteArray)\\w*(Writer|OutputStream|Closeable|Appendable|Flushable);|java/util/Formatter;");

  /** Chance, the clock, the machine, the thread and the garbage collector. */
  private static final Pattern VARYING =
      Pattern.compile(
          """
          .*/(SecureRandom|ThreadLocalRandom|RandomGeneratorFactory|Runtime|ProcessHandle|ThreadLocal\
          |Clock|(Zip|Jar)OutputStream|InstantSource|WeakHashMap|IdentityHashMap|ref/\\w+)\\..*\
          |.*/(Random|SplittableRandom|Date|GregorianCalendar)\\.<init>\\(\\).*\
          |.*/RandomGenerator[\\w$]*\\.(of|getDefault)\\(.*\
          |.*/Collections\\.shuffle\\(Ljava/util/List;\\).*\
          |.*/Calendar\\.getInstance.*|.*/Object\\.(hashCode|toString).*\
          |.*\\.(random|randomUUID|now|nanoTime|currentTimeMillis|identityHashCode|getenv\
          |currentThread|parallel\\w*)\\(.*""");

  /** By class, or by class, dot and method. The most exact entry holds. */
  private static final Map<String, Kind> KINDS = new HashMap<>();

  static {
    classes(
        Kind.WRITES,
        "java/lang/",
        """
        System Runtime Thread ThreadGroup Thread$Builder Thread$Builder$OfPlatform
        Thread$Builder$OfVirtual Process ProcessBuilder ProcessHandle Class ClassLoader Module IO
        System$Logger""");
    classes(
        Kind.WRITES,
        "java/",
        "util/Timer util/ServiceLoader nio/MappedByteBuffer lang/ref/Cleaner");
    classes(
        Kind.NOTHING,
        "java/io/",
        """
        InputStream OutputStream Reader Writer Closeable BufferedInputStream BufferedOutputStream
        BufferedReader BufferedWriter ByteArrayInputStream ByteArrayOutputStream CharArrayReader
        CharArrayWriter DataInputStream DataOutputStream InputStreamReader OutputStreamWriter
        LineNumberReader StreamTokenizer StringReader StringWriter PrintWriter""");
    classes(
        Kind.NOTHING,
        "java/util/concurrent/",
        """
        ThreadLocalRandom TimeUnit Callable ConcurrentMap ConcurrentHashMap ConcurrentSkipListMap
        ConcurrentLinkedQueue CopyOnWriteArrayList""");
    classes(
        Kind.NOTHING,
        "java/",
        "security/MessageDigest security/SecureRandom nio/file/Paths nio/file/Path");
    classes(
        Kind.READS,
        "java/",
        """
        io/FileInputStream io/FileReader util/zip/ZipFile util/ResourceBundle
        nio/file/DirectoryStream nio/file/attribute/FileTime nio/file/attribute/BasicFileAttributes""");
    classes(Kind.PRINTS, "java/io/", "PrintStream");

    methods(
        Kind.NOTHING,
        "java/lang/System",
        "arraycopy nanoTime currentTimeMillis identityHashCode lineSeparator getenv gc");
    methods(Kind.READS, "java/lang/System", "getProperty");
    methods(
        Kind.NOTHING,
        "java/lang/Runtime",
        "getRuntime availableProcessors maxMemory totalMemory freeMemory");
    methods(
        Kind.NOTHING,
        "java/lang/Thread",
        "sleep currentThread interrupt interrupted isInterrupted onSpinWait yield getName threadId isVirtual");
    methods(Kind.NOTHING, "java/util/concurrent/locks/LockSupport", "parkNanos");
    methods(Kind.NOTHING, "java/lang/ProcessHandle", "current pid");
    methods(
        Kind.NOTHING,
        "java/lang/Class",
        """
        getName getSimpleName getTypeName isInstance isArray isAssignableFrom cast getComponentType
        getEnumConstants getClassLoader desiredAssertionStatus getResourceAsStream""");
    methods(Kind.NOTHING, "java/lang/ClassLoader", "getResourceAsStream");
    methods(Kind.NOTHING, "java/lang/reflect/Array", "newInstance getLength");
    methods(Kind.PRINTS, "java/lang/IO", "print println");
    methods(Kind.READS, "java/lang/Integer", "getInteger");
    methods(Kind.READS, "java/lang/Long", "getLong");
    methods(Kind.READS, "java/lang/Boolean", "getBoolean");
    methods(Kind.WRITES, "java/lang/Object", "wait notify notifyAll");
    methods(Kind.WRITES, "java/util/Locale", "setDefault");
    methods(Kind.WRITES, "java/util/TimeZone", "setDefault");
    methods(Kind.WRITES, "java/io/PrintStream", "<init> close");
    methods(Kind.WRITES, "java/nio/file/Path", "register");
    methods(Kind.READS, "java/nio/file/Path", "toRealPath");
    methods(
        Kind.NOTHING,
        "java/io/File",
        "<init> getName getPath getParent getParentFile getAbsolutePath toPath toString");
    methods(
        Kind.READS,
        "java/io/File",
        "exists isFile isDirectory length lastModified list listFiles canRead");
    methods(
        Kind.READS,
        "java/nio/file/Files",
        """
        readAllBytes readAllLines readString lines newBufferedReader newInputStream list walk find
        newDirectoryStream exists notExists isRegularFile isDirectory isReadable size
        getLastModifiedTime mismatch""");
  }

  private JdkConduct() {}

  private static void classes(Kind kind, String prefix, String names) {
    for (String name : names.split("\\s+", -1)) {
      KINDS.put(prefix + name, kind);
    }
  }

  private static void methods(Kind kind, String owner, String names) {
    classes(kind, owner + ".", names);
  }

  /** For a call that lands in the JDK. A class of the job's is taken to inherit it from Object. */
  public static boolean doesNothing(MethodInsnNode call) {
    return of(Classes.isJdk(call.owner) ? call.owner : "java/lang/Object", call) == Kind.NOTHING;
  }

  /** {@code owner} is the class of the JDK's that the call names, or inherits the method from. */
  static Kind of(String owner, MethodInsnNode call) {
    if (call.name.equals("printStackTrace")) {
      return Kind.PRINTS;
    } else if (call.name.equals("<init>") && namesFile(owner, call.desc)) {
      return owner.equals("java/util/Scanner") ? Kind.READS : Kind.WRITES;
    }
    Kind listed = KINDS.getOrDefault(owner + "." + call.name, KINDS.get(owner));
    if (listed != null) {
      return listed;
    }
    boolean harmless =
        HARMLESS_PACKAGES.contains(owner.substring(0, owner.lastIndexOf('/')))
            || owner.endsWith("Exception")
            || owner.endsWith("Error");
    return harmless ? Kind.NOTHING : Kind.WRITES;
  }

  /** Whether a call that does nothing may still give another answer in another run. */
  static boolean mayVary(String owner, MethodInsnNode call) {
    return VARYING.matcher(owner + "." + call.name + call.desc).matches();
  }

  /** Whether the call may write through something that was opened before the code in question. */
  static boolean mayWriteThrough(MethodInsnNode call) {
    return OUTLET.matcher("L" + call.owner + ";" + call.desc).find();
  }

  private static boolean namesFile(String owner, String descriptor) {
    boolean file =
        descriptor.startsWith("(Ljava/io/File;") || descriptor.startsWith("(Ljava/nio/file/Path;");
    return switch (owner) {
      case "java/util/Scanner" -> file;
      case "java/util/Formatter", "java/io/PrintWriter" ->
          file || descriptor.startsWith("(Ljava/lang/String;");
      default -> false;
    };
  }
}
