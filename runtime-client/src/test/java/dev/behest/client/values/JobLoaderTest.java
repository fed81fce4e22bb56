package dev.behest.client.values;

import static dev.behest.client.values.Trips.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Values cross between two class loaders that each hold the job's code, as on two clients. */
class JobLoaderTest {
  /** The job's code. */
  public static final class Job implements Supplier<Object> {
    record Word(String text, int weight) {}

    private final int offset = Integer.parseInt("100");

    @Override
    public Object get() {
      long factor = Long.parseLong("3");
      int[] table = {4};
      TreeSet<Word> words =
          new TreeSet<>(Comparator.comparingInt(Word::weight).reversed().thenComparing(Word::text));
      words.addAll(List.of(new Word("b", 1), new Word("a", 1), new Word("c", 2)));
      Function<String, StringBuilder> constructor = StringBuilder::new;
      Supplier<Object>[] self = newArray();
      self[0] = () -> self.length;
      return List.<Supplier<Object>>of(
          () -> offset + factor * table[0],
          "bound"::length,
          () -> constructor.andThen(Function.identity()).apply("made"),
          (Supplier<Object> & Serializable) () -> table[0],
          self[0],
          () -> {
            words.add(new Word("d", 9));
            return words.stream().map(Word::text).toList();
          });
    }

    @SuppressWarnings("unchecked")
    private static Supplier<Object>[] newArray() {
      return (Supplier<Object>[]) new Supplier<?>[1];
    }
  }

  /** Run in a JVM of its own. */
  public static final class Cold {
    private Cold() {}

    public static void main(String[] args) {
      System.out.println(copy(List.of(new BigDecimal("1.10"), new AtomicLong(2))));
      System.out.println(System.getProperty("kryo.unsafe"));
    }
  }

  @Test
  void lambdasArriveWithTheirCapturesAndTravelOn() throws Exception {
    ClassLoader first = new WeavingLoader();
    ClassLoader second = new WeavingLoader();
    Object value =
        ((Supplier<?>) first.loadClass(Job.class.getName()).getConstructor().newInstance()).get();
    byte[] bytes = new Codec(first).encode(value, "it");
    Codec codec = new Codec(second);
    List<?> arrived = (List<?>) codec.decode(bytes);
    assertThat(codec.encode(arrived, "it")).isEqualTo(bytes);
    assertThat(arrived).allMatch(lambda -> second.equals(lambda.getClass().getClassLoader()));
    assertThat(arrived.stream().map(lambda -> ((Supplier<?>) lambda).get().toString()))
        .containsExactly("112", "5", "made", "4", "1", "[d, c, a, b]");
  }

  @Test
  void aClassOutsideTheJobIsRefusedButTheRefusalTravels() {
    Codec codec = new Codec(new WeavingLoader());
    assertThatThrownBy(() -> codec.encode(new Job(), "the result"))
        .hasMessageContaining("not in the job's code")
        .satisfies(
            e ->
                assertThat(codec.decode(codec.encode(e, "it")))
                    .isInstanceOf(CannotTravelException.class));
  }

  @Test
  void aFreshJvmPrintsNoWarningAndKeepsItsProperties() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Cold.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(output.lines().filter(line -> !line.startsWith("Picked up ")))
        .containsExactly("[1.10, 2]", "null");
    assertThat(process.waitFor()).isZero();
  }

  /** Sees the JDK, the hooks and {@link Job}, whose lambdas it links as the weaver does. */
  private static final class WeavingLoader extends ClassLoader {
    WeavingLoader() {
      super(ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.startsWith("dev.behest.hook.")) {
        return Class.forName(name);
      }
      if (!name.startsWith(Job.class.getName())) {
        throw new ClassNotFoundException(name);
      }
      try (InputStream in =
          Job.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(in).accept(new Relinker(writer), 0);
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private static final class Relinker extends ClassVisitor {
    Relinker(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new MethodVisitor(
          api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
        @Override
        public void visitInvokeDynamicInsn(
            String name, String descriptor, Handle bootstrap, Object... arguments) {
          if (bootstrap.getName().equals("metafactory")) {
            bootstrap =
                new Handle(
                    bootstrap.getTag(),
                    "dev/behest/hook/Lambdas",
                    "link",
                    bootstrap.getDesc(),
                    false);
          }
          super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }
      };
    }
  }
}
