package dev.behest.admin.program;

import dev.behest.client.code.EntryPoint;
import dev.behest.client.code.JobLoader;
import dev.behest.client.devices.Devices;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.hook.Procedure;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Traits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program, ready to be a job.
 *
 * @param jars its whole class path, stubs included
 * @param mainClass null if it names none
 */
public record Program(
    String name, List<Path> jars, List<DeclaredProcedure> procedures, @Nullable String mainClass) {
  public List<String> procedureClasses() {
    return procedures.stream().map(Program::classOf).distinct().toList();
  }

  public JobSpec.Entry mainEntry(List<String> arguments) {
    if (mainClass == null) {
      throw new RefusedException(
          name + " has no Main-Class in its manifest. Name the class with --main-class.");
    }
    return new JobSpec.Entry(
        mainClass, null, arguments, DeclaredProcedure.DEFAULT_ATTEMPTS, Needs.NONE);
  }

  /**
   * The named procedure, or else the one marked {@code main = true}, or else the main method.
   * Arguments that do not fit are refused here, before anything is stored.
   */
  public JobSpec.Entry submittedEntry(@Nullable String procedureName, List<String> arguments) {
    DeclaredProcedure procedure = find(procedureName);
    JobSpec.Entry entry = procedure == null ? mainEntry(arguments) : entryOf(procedure, arguments);
    Loaded loaded = load(entry.className());
    try {
      EntryPoint.of(entry, loaded.loader, loaded::procedure, new EntryPoint.Handling() {});
    } catch (ReflectiveOperationException | LinkageError e) {
      throw cannotLoad(e);
    }
    return entry;
  }

  /** The static procedure of that name, or else the one marked {@code main = true}, if any is. */
  public @Nullable DeclaredProcedure find(@Nullable String procedureName) {
    List<DeclaredProcedure> candidates =
        procedures.stream()
            .filter(
                p -> procedureName == null ? p.main() : p.isStatic() && isNamed(p, procedureName))
            .toList();
    if (candidates.size() > 1 || (candidates.isEmpty() && procedureName != null)) {
      throw new RefusedException(
          candidates.isEmpty()
              ? "%s has no static procedure '%s'. It has: %s."
                  .formatted(name, procedureName, names(procedures))
              : "The entry could be any of: %s. Name one with --procedure."
                  .formatted(names(candidates)));
    }
    return candidates.isEmpty() ? null : candidates.getFirst();
  }

  /** The program in a loader of its own, to be looked at. None of its code has run. */
  public record Loaded(JobLoader loader, List<Procedure> procedures) {
    public Procedure procedure(String key) {
      return procedures.stream().filter(it -> it.key().equals(key)).findFirst().orElseThrow();
    }
  }

  public Loaded load(String entryClass) {
    try {
      JobLoader loader = new JobLoader(jars, procedureClasses(), entryClass, _ -> {});
      return new Loaded(loader, loader.procedures());
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      throw cannotLoad(e);
    }
  }

  /**
   * Where no other machine can join, an order that needs more than this one has would wait for
   * ever.
   */
  public void requireMet(Traits own) {
    for (DeclaredProcedure procedure : procedures) {
      Needs needs = EntryPoint.needsOf(procedure);
      if (!own.meet(needs)) {
        throw new RefusedException(
            "%s asks for %s. Give the run that, or use a --server that has such a client."
                .formatted(OrderHeader.nameOf(procedure.key()), needs.inWords()));
      }
    }
  }

  /** The same for a device. */
  public void requireDevice(DeviceChoice choice, Devices devices) {
    List<DeclaredProcedure> needy = procedures.stream().filter(DeclaredProcedure::device).toList();
    if (choice != DeviceChoice.JAVA
        && !needy.isEmpty()
        && devices.list().stream().noneMatch(device -> device.serves(choice))) {
      throw new RefusedException(
          ("%s is marked device = true, and this machine has no %s. Run it with --device java, or"
                  + " on a --server that has a client with one.")
              .formatted(
                  OrderHeader.nameOf(needy.getFirst().key()),
                  choice == DeviceChoice.AUTO ? "GPU" : "OpenCL device"));
    }
  }

  private RefusedException cannotLoad(Throwable cause) {
    return new RefusedException("Cannot load " + name + ": " + cause);
  }

  private static JobSpec.Entry entryOf(DeclaredProcedure procedure, List<String> arguments) {
    return new JobSpec.Entry(
        classOf(procedure),
        procedure.key(),
        arguments,
        procedure.attempts(),
        EntryPoint.needsOf(procedure));
  }

  /** Takes {@code fib}, {@code Fib.fib} and {@code demo.Fib.fib}, each with a descriptor or not. */
  private static boolean isNamed(DeclaredProcedure procedure, String name) {
    String full =
        name.contains("(") ? procedure.key() : classOf(procedure) + "." + procedure.method().name;
    return ("." + full).replace('$', '.').endsWith("." + name.replace('$', '.'));
  }

  public static String classOf(DeclaredProcedure procedure) {
    return procedure.owner().name.replace('/', '.');
  }

  private static String names(List<DeclaredProcedure> procedures) {
    return procedures.isEmpty()
        ? "none"
        : procedures.stream()
            .map(procedure -> OrderHeader.nameOf(procedure.key()) + procedure.method().desc)
            .collect(Collectors.joining(", "));
  }
}
