import dev.behest.*;
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/** Takes an empty directory. Prints nothing that depends on where its orders run. */
class FileValues {
  record Job(String title, Path input) {}

  @Order static String read(Path file) throws IOException { return file.getFileName() + "=" + Files.readString(file); }
  @Order static String named(Path file) throws IOException { return file + ": " + Files.size(file); }
  @Order static void announce(Path file) { System.out.println("at " + file); }
  @Order static long length(File file) { return file.length(); }
  @Order static boolean exists(Path file) { return Files.exists(file); }
  @Order static String inside(Job job) throws IOException { return job.title() + Files.readString(job.input()); }
  @Order static String relative(Path root, Path file) { return root.relativize(file).toString(); }
  @Order static boolean executable(Path file) { return Files.isExecutable(file); }

  @Order static List<String> tree(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.map(it -> root.relativize(it) + (Files.isDirectory(it) ? "/" : "")).sorted().toList();
    }
  }

  @Order static List<Path> list(Path root) throws IOException {
    try (Stream<Path> all = Files.list(root)) {
      return all.sorted().toList();
    }
  }

  @Order static Path largest(List<Path> files) throws IOException {
    Path best = files.get(0);
    for (Path file : files) best = Files.size(file) > Files.size(best) ? file : best;
    return best;
  }

  @Order static Map<Path, Long> sizes(Set<Path> files) throws IOException {
    Map<Path, Long> sizes = new HashMap<>();
    for (Path file : files) sizes.put(file, Files.size(file));
    return sizes;
  }

  @Order static long total(Path path) throws IOException {
    if (!Files.isDirectory(path)) return Files.size(path);
    long sum = 0;
    for (Path each : list(path)) sum += total(each);
    return sum;
  }

  @Order static Path make(String name, int bytes) throws IOException {
    return Files.writeString(Orders.scratch().resolve(name), "x".repeat(bytes));
  }

  @Order static Path passOn(String name) throws IOException { return make(name, 3); }
  @Order static Path temporary() throws IOException { return Files.writeString(Files.createTempFile("made", ""), "temporary"); }

  @Order static List<Path> makeTree() throws IOException {
    Path root = Files.createDirectories(Orders.scratch().resolve("top/empty")).getParent();
    return List.of(root, Files.writeString(root.resolve("leaf"), "green"));
  }

  @Order static void write(String text, @Out Path to) throws IOException { Files.writeString(to, text); }
  @Order static void upper(Path from, @Out Path to) throws IOException { Files.writeString(to, Files.readString(from).toUpperCase()); }
  @Order static Path copy(Path from, @Out Path to) throws IOException { return Files.copy(from, to); }
  @Order static void append(String text, @Out Path to) throws IOException { Files.writeString(to, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND); }
  @Order static void once(String text, @Out Path to) throws IOException { if (!Files.exists(to)) Files.writeString(to, text); }
  @Order static void nothing(@Out Path to) {}
  @Order static void twice(@InOut Path file) throws IOException { Files.writeString(file, Files.readString(file).repeat(2)); }
  @Order static void prune(@InOut Path root) throws IOException { Files.delete(root.resolve("p0")); }
  @Order static void boxed(@Out Data<Path> box) throws IOException { box.set(make("boxed", 2)); }
  @Order static void more(@InOut List<Path> files) throws IOException { files.add(make("added", 4)); }

  @Order static void old(@Out File to) throws IOException {
    try (Writer out = new FileWriter(to)) {
      out.write("old style");
    }
  }

  @Order static void part(int number, @Out Path root) throws IOException {
    if (number == 0) Files.createDirectories(root);
    Files.writeString(root.resolve("p" + number), "" + number);
  }

  @Order static int both(@InOut int[] count, @Out Path to, @Out Data<String> box) throws IOException {
    Files.writeString(to, "both " + ++count[0]);
    box.set("set");
    return 7;
  }

  @Order static void fail(@Out Path to) { throw new IllegalStateException("no " + to.getFileName()); }
  @Order static void backUp(Path file) throws IOException { Files.copy(file, file.resolveSibling(file.getFileName() + ".bak")); }
  @Order static void unmarked(Path file) throws IOException { Files.writeString(file, "unmarked"); }
  @Order static String byName(String name) throws IOException { return Files.readString(Path.of(name)); }
  @Order static void writeByName(String name) throws Exception { Thread.sleep(50); Files.writeString(Path.of(name), "by name"); }
  @Order static String slowly(Path file) throws Exception { Thread.sleep(50); return Files.readString(file); }

  @Order static String external(Path file) throws Exception {
    Path directory = Orders.scratch();
    new ProcessBuilder("sh", "-c", "tr a-z n-za-m < \"$0\" > turned", file.toAbsolutePath().toString()).directory(directory.toFile()).start().waitFor();
    return Files.readString(directory.resolve("turned"));
  }

  @Order static String stream(@Streamed Path file) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      ByteBuffer some = ByteBuffer.allocate(3);
      in.read(some, 2);
      return file.getFileName() + " " + in.size() + " " + new String(some.array()) + " " + Files.readString(file).length()
          + " " + file.toFile().length() + " " + read(file).length();
    }
  }

  @Order static void deep(@Out Path to) throws IOException { Files.createDirectories(to.getParent()); Files.writeString(to, "deep"); }
  @Order static void shallow(@Out Path to) throws IOException { Files.createDirectory(to.getParent()); Files.writeString(to, "shallow"); }
  @Order static String shape(Path file) { return file.isAbsolute() + " " + file.getNameCount(); }
  @Order static String label(Job job, Map<String, String> labels) { return labels.get(job.input().toString()); }
  @Order static void cite(Path file, @Out Path to) throws IOException { Files.writeString(to, "from " + file); }

  static String viaHelper(String name) throws IOException { return read(Path.of(name)); }

  public static void main(String[] args) throws Exception {
    Path home = Path.of(args[0]);
    Path in = Files.createDirectories(home.resolve("in put/sub/empty")).getParent().getParent();
    Path a = Files.writeString(in.resolve("a.txt"), "alpha");
    Path b = Files.writeString(in.resolve("sub/b.txt"), "beta beta");
    Path none = Files.createFile(in.resolve("none"));
    Files.writeString(home.resolve("tool"), "#!/bin/sh").toFile().setExecutable(true);
    Path relative = Path.of("").toAbsolutePath().relativize(a);

    System.out.println(read(a) + " " + read(none) + " " + read(relative) + " " + read(in.resolve("sub/../a.txt")));
    System.out.println(named(a) + " " + named(relative) + " " + length(b.toFile()) + " " + inside(new Job("t", a)));
    announce(b);
    System.out.println(exists(a) + " " + exists(in.resolve("missing")) + " " + relative(in, b) + " " + tree(in));
    System.out.println(executable(a) + " " + executable(home.resolve("tool")));
    System.out.println(list(in) + " " + largest(List.of(a, b)).equals(b) + " " + read(largest(List.of(a, b))));
    Set<Path> many = new HashSet<>();
    for (int i = 0; i < 40; i++) many.add(i % 2 == 0 ? Files.createFile(home.resolve("f" + i * i)) : Files.createFile(relative.resolveSibling("sub/g" + i)));
    System.out.println(sizes(many) + " " + total(in) + " " + external(a) + " " + stream(b) + " " + stream(make("s", 70_000)));
    try {
      read(in.resolve("missing"));
    } catch (NoSuchFileException e) {
      System.out.println(e);
    }
    try {
      read(in);
    } catch (IOException e) {
      System.out.println(e);
    }

    System.out.println(read(make("m", 2)) + " " + read(passOn("p")) + " " + total(make("big", 3_000_000)));
    Path own = make("own", 5);
    Files.writeString(own, "mine");
    System.out.println(read(own) + " " + read(Files.move(own, home.resolve("moved"))));
    Path temporary = temporary();
    System.out.println(Files.readString(temporary) + " " + Files.deleteIfExists(temporary));
    List<Path> made = makeTree();
    System.out.println(tree(made.get(0)) + " " + made.get(0).relativize(made.get(1)));
    Data<Path> box = Data.empty();
    boxed(box);
    List<Path> files = new ArrayList<>(List.of(a));
    more(files);
    System.out.println(read(box.get()) + " " + files.get(0).equals(a) + " " + read(files.get(1)));

    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < 4; i++) {
        Path first = home.resolve("first" + i), second = home.resolve("second" + i);
        write("r" + round + "i" + i, first);
        upper(first, second);
        System.out.println(read(second));
      }
    }
    Path out = home.resolve("out");
    write("one", out);
    String early = read(out);
    write("two", out);
    System.out.println(early + " " + viaHelper(out.toString()) + " " + Files.readString(out));
    upper(out, out);
    twice(out);
    append("+", out);
    append("+", out);
    once("never", out);
    nothing(out);
    nothing(home.resolve("unwritten"));
    System.out.println(read(out) + " " + Files.exists(home.resolve("unwritten")));
    Path copy = home.resolve("copy");
    System.out.println(copy(a, copy).equals(copy) + " " + read(copy(b, home.resolve("copy2"))));
    try {
      copy(b, copy);
    } catch (FileAlreadyExistsException e) {
      System.out.println(e + " " + Files.readString(copy));
    }
    old(home.resolve("old").toFile());
    for (int i = 0; i < 3; i++) part(i, home.resolve("parts"));
    System.out.println(read(home.resolve("old")) + " " + tree(home.resolve("parts")));
    prune(home.resolve("parts"));
    write("w", home.resolve("parts/p1"));
    System.out.println(Files.size(home.resolve("parts/p1")) + " " + tree(home.resolve("parts")));
    int[] count = {1};
    Data<String> word = Data.empty();
    System.out.println(both(count, out, word) + " " + read(out) + " " + word.get() + count[0]);
    try {
      fail(home.resolve("failed"));
      write("late", home.resolve("late"));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage() + " " + Files.exists(home.resolve("failed")) + " " + Files.exists(home.resolve("late")));
    }

    try {
      write("lost", home.resolve("nowhere/out"));
    } catch (NoSuchFileException e) {
      System.out.println(e);
    }
    deep(home.resolve("one/two/first"));
    write("second", home.resolve("one/two/second"));
    shallow(home.resolve("one/three/first"));
    cite(b, home.resolve("one/cited"));
    System.out.println(read(home.resolve("one/cited")) + shape(relative) + label(new Job("t", b), Map.of(b.toString(), "B")));

    backUp(a);
    Data<String> before = Data.of(slowly(a));
    Files.delete(a);
    unmarked(home.resolve("plain"));
    System.out.println(before.get() + " " + Files.readString(in.resolve("a.txt.bak")) + " " + read(home.resolve("plain")));
    write("marked", out);
    System.out.println(byName(out.toString()));
    writeByName(out.toString());
    System.out.println(read(out));
    for (int i = 0; i < 20; i++) {
      Files.writeString(out, "v" + i % 10);
      System.out.print(read(out));
    }
    System.out.println(tree(home));
  }
}
