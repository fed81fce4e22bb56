import com.esotericsoftware.kryo.Kryo;
import dev.behest.*;
import java.io.*;
import java.sql.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;

/** Uses other versions of Behest's libraries, resources and services, all inside orders. */
public class Uses {
  public interface Unit {
    String name();
  }

  public static class Metric implements Unit {
    public String name() {
      return "metre";
    }
  }

  @Order
  static String libraries() throws SQLException {
    Kryo kryo = new Kryo();
    org.slf4j.LoggerFactory.getLogger("own").info("logged");
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:")) {
      // Kryo 5 has no such method.
      return kryo.getFieldSerializerConfig().isUseAsm()
          + " " + kryo.copy(new ArrayList<>(List.of(1, 2)))
          + " " + new com.fasterxml.jackson.core.JsonFactory().version()
          + " " + database.getMetaData().getDriverVersion();
    }
  }

  @Order
  static String resources() throws IOException {
    return text(Uses.class.getResourceAsStream("/tables/gravity.txt"))
        + " " + text(Uses.class.getResource("tables/gravity.txt").openStream())
        + " " + text(Thread.currentThread().getContextClassLoader().getResourceAsStream("tables/gravity.txt"))
        + " " + text(ClassLoader.getSystemResourceAsStream("tables/gravity.txt"))
        + " " + text(ClassLoader.getSystemClassLoader().getResourceAsStream("tables/gravity.txt"))
        + " " + Collections.list(ClassLoader.getSystemResources("tables/gravity.txt")).size()
        + " " + (ClassLoader.getSystemResource("tables") != null);
  }

  @Order
  static String services() throws Exception {
    int[] lengths = new int[2000];
    Parallel.range(lengths.length, i -> lengths[i] = unit().length());
    CountDownLatch done = new CountDownLatch(1);
    String[] pooled = new String[1];
    ForkJoinPool.commonPool().execute(() -> {
      pooled[0] = unit();
      done.countDown();
    });
    done.await();
    return unit() + " " + IntStream.of(lengths).sum() + " " + pooled[0];
  }

  static String unit() {
    return ServiceLoader.load(Unit.class).findFirst().map(Unit::name).orElse("none");
  }

  static String text(InputStream in) throws IOException {
    try (in) {
      return in == null ? "missing" : new String(in.readAllBytes()).strip();
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      System.out.println(libraries());
      System.out.println(resources());
      System.out.println(services());
      return;
    }
    try (Behest behest = Behest.open(args)) {
      System.out.println(UsesOrders.libraries(behest).get());
      System.out.println(UsesOrders.resources(behest).get());
      System.out.println(UsesOrders.services(behest).get());
    }
  }
}
