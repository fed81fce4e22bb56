package dev.behest.admin.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.Order;
import dev.behest.admin.program.Program;
import dev.behest.client.code.JobLoader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;

/** Runs a program's unwoven classes, which is what Behest's answer must equal. */
public final class PlainJava {
  private PlainJava() {}

  /** Takes over {@code System.out}, so no job may be running. The error text is the exception's. */
  public static Result run(Program program, String... arguments)
      throws IOException, ReflectiveOperationException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrintStream before = System.out;
    try (URLClassLoader loader =
        new URLClassLoader(JobLoader.urls(program.jars()), Order.class.getClassLoader())) {
      Method main = loader.loadClass(program.mainClass()).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      System.setOut(new PrintStream(out, true, UTF_8));
      main.invoke(null, (Object) arguments);
      return new Result(out.toString(UTF_8), "", 0);
    } catch (InvocationTargetException e) {
      return new Result(out.toString(UTF_8), e.getCause().toString(), 1);
    } finally {
      System.setOut(before);
    }
  }
}
