package dev.behest.codegen.files;

import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the JDK's methods do with the names of files. */
public final class FileCalls {
  /** What a call does to the file that one of its operands names. */
  enum Access {
    NONE,
    READS,
    /** Asks whether it exists. */
    TESTS,
    /** Asks for what a copy does not keep. */
    TIMES,
    WRITES
  }

  private static final String PATH = "java/nio/file/Path";
  private static final String FILE = "java/io/File";
  private static final String FILES = "java/nio/file/Files";
  private static final Set<String> FILE_TYPES = Set.of("L" + PATH + ";", "L" + FILE + ";");

  private static final Pattern NAMING =
      Pattern.compile(
          """
          java/nio/file/Paths?\\.(of|get|resolve|resolveSibling|getFileName|getParent|getRoot|getName\
          |getNameCount|subpath|relativize|normalize|toAbsolutePath|isAbsolute|startsWith|endsWith|compareTo\
          |equals|hashCode|toString|toFile)\
          |java/io/File\\.(<init>|getName|getPath|getParent|getParentFile|getAbsolutePath|getAbsoluteFile\
          |toPath|toString|equals|hashCode|compareTo)""");
  private static final Pattern TESTS =
      Pattern.compile(
          "exists|notExists|isRegularFile|isDirectory|isFile|isReadable|isHidden|canRead");
  private static final Pattern TIMES =
      Pattern.compile("getLastModifiedTime|lastModified|getOwner|isSymbolicLink|readSymbolicLink");
  private static final Pattern WRITES =
      Pattern.compile(
          "(write|create|delete|set|mkdir).*|newOutputStream|newBufferedWriter|move|renameTo");
  private static final Set<String> READERS =
      Set.of(
          "java/io/FileInputStream",
          "java/io/FileReader",
          "java/io/RandomAccessFile",
          "java/util/zip/ZipFile",
          "java/util/jar/JarFile");
  private static final Set<String> WRITERS =
      Set.of(
          "java/io/FileOutputStream",
          "java/io/FileWriter",
          "java/io/PrintWriter",
          "java/io/PrintStream",
          "java/util/Formatter");

  private FileCalls() {}

  public static boolean isFile(Type type) {
    return FILE_TYPES.contains(type.getDescriptor());
  }

  /** Whether the call only makes one name of others, and touches no file. */
  public static boolean onlyNames(MethodInsnNode call) {
    return (call.owner.startsWith(PATH) || call.owner.equals(FILE))
        && !call.desc.contains("Ljava/net/URI;")
        && NAMING.matcher(call.owner + "." + call.name).matches();
  }

  /** Whether it only asks whether a file is there, or how large. */
  public static boolean onlyAsks(MethodInsnNode call) {
    return (call.owner.equals(FILES) || call.owner.equals(FILE))
        && (TESTS.matcher(call.name).matches()
            || call.name.equals("size")
            || call.name.equals("length"));
  }

  /**
   * Whether all that it does outside the heap is done to files, and comes out the same each time.
   */
  public static boolean onlyUsesFiles(MethodInsnNode call) {
    return (call.owner.matches(
                "java/(nio/(file|channels)/(?!Sock|ServerSock|Datagram|Async|Watch).*|io/(File.*|RandomAccessFile))")
            || (call.name.equals("<init>")
                && (READERS.contains(call.owner) || WRITERS.contains(call.owner))))
        && !call.name.matches("list.*|walk.*|find|newDirectoryStream")
        && !TIMES.matcher(call.name).matches();
  }

  /** {@code operand} counts the receiver, if there is one, and has that type. */
  static Access accessOf(MethodInsnNode call, int operand, Type type) {
    if (call.name.equals("<init>")) {
      boolean isFirst =
          operand == 1 && (isFile(type) || type.getClassName().equals("java.lang.String"));
      boolean reads =
          READERS.contains(call.owner) || (call.owner.equals("java/util/Scanner") && isFile(type));
      return isFirst && reads
          ? Access.READS
          : isFirst && WRITERS.contains(call.owner) ? Access.WRITES : Access.NONE;
    } else if (!isFile(type) || onlyNames(call)) {
      return Access.NONE;
    } else if (!Set.of(FILES, FILE, "java/nio/channels/FileChannel", "javax/imageio/ImageIO")
        .contains(call.owner)) {
      boolean isProcess = call.owner.startsWith("java/lang/ProcessBuilder");
      return isProcess && call.name.matches("redirect(Output|Error)|to|appendTo")
          ? Access.WRITES
          : Access.NONE;
    } else if (call.name.equals("copy")) {
      return operand == 0 ? Access.READS : Access.WRITES;
    } else if (call.name.matches("create(Symbolic)?Link") && operand == 1) {
      return Access.NONE;
    } else if (WRITES.matcher(call.name).matches()) {
      return Access.WRITES;
    } else if (call.owner.equals(FILE) && call.name.matches("get.*|to.*|isAbsolute")) {
      return Access.NONE;
    }
    return TESTS.matcher(call.name).matches()
        ? Access.TESTS
        : TIMES.matcher(call.name).matches() ? Access.TIMES : Access.READS;
  }

  /** Whether what it opens may be written without being emptied first. */
  static boolean mayKeepContent(MethodInsnNode call) {
    return call.owner.equals("java/io/RandomAccessFile")
        || call.name.matches("newByteChannel|appendTo")
        || (call.owner.equals("java/nio/channels/FileChannel") && call.name.equals("open"))
        || (WRITERS.contains(call.owner)
            && call.owner.contains("File")
            && call.desc.endsWith("Z)V"));
  }
}
