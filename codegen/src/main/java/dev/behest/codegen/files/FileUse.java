package dev.behest.codegen.files;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a procedure is seen to do with files. It misses what libraries and other programs do, so the
 * runtime checks too.
 *
 * @param plainBecause why its calls must run in their caller, as in "writes a file that is not
 *     marked @Out (Main.java:3)"; null if they can be orders
 * @param byName where it opens a file by a name that is no parameter of its own
 * @param keepsOutput whether it may build on what is at an {@code @Out} path already
 */
public record FileUse(
    @Nullable String plainBecause, List<Site> byName, boolean startsPrograms, boolean keepsOutput) {
  /** One call, such as {@code Files.readString}. */
  public record Site(String file, int line, String call, boolean writes) {}

  public static FileUse of(Classes classes, DeclaredProcedure procedure) {
    return new FileFlow(classes).follow(procedure);
  }

  public boolean writesByName() {
    return byName.stream().anyMatch(Site::writes);
  }
}
