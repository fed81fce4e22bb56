package dev.behest.client.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.classes.CodeKey;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Payload;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sums up all that an order's result can depend on: its code, the job's settings, its inputs. */
final class Fingerprints {
  private final Job job;
  private final Map<LinkedProcedure, CodeKey> reaches = new ConcurrentHashMap<>();
  private final Map<LinkedProcedure, DataId> cacheKeys = new ConcurrentHashMap<>();

  Fingerprints(Job job) {
    this.job = job;
  }

  /** For a later attempt within the job, which must have all the same jars. */
  DataId inJob(LocalOrder order, @Nullable Object[] inputs) {
    return of(job.spec.code().toString(), order.procedure(), order, inputs);
  }

  /** For any job that has the same code where the procedure can reach. */
  DataId acrossJobs(LocalOrder order, LinkedProcedure procedure) {
    String code = cacheKeys.computeIfAbsent(procedure, this::keyOf).hex();
    // A job's entry takes and gives text, so its results are not those of a call.
    return order.depth == 0
        ? of("entry " + code, procedure, order, job.spec.entry().arguments().toArray())
        : of(code, procedure, order, order.runningInputs);
  }

  private DataId of(
      String code, LinkedProcedure procedure, LocalOrder order, @Nullable Object[] inputs) {
    JobSpec.Defaults defaults = order.attempt.defaults();
    List<Object> parts =
        new ArrayList<>(
            List.of(
                code,
                procedure.procedure.key(),
                procedure.procedure.parameters(),
                order.restores,
                new TreeMap<>(defaults.properties()),
                defaults.locale(),
                defaults.formatLocale(),
                defaults.timeZone()));
    CodeKey reach = reachOf(procedure);
    List<String> files = new ArrayList<>(reach.readsFiles() ? reach.texts() : List.of());
    for (int i = 0; i < inputs.length; i++) {
      Object frozen = Pending.bindingOf(inputs[i]);
      parts.add(
          frozen instanceof Encoded encoded
              ? encoded.id(job)
              : DataId.of(job.codec().encode(frozen, "an argument")));
      if (reach.readsFiles()
          && (order.depth == 0 || isText(procedure, i))
          && !(frozen instanceof Encoded text && text.size() > Payload.INLINE_LIMIT)
          && Encoded.thaw(frozen, job) instanceof String name) {
        files.add(name);
      }
    }
    files.forEach(name -> parts.add(stampOf(name)));
    return DataId.of(parts.toString().getBytes(UTF_8));
  }

  /** A file that is opened by name is not an input, but a change to it must not go unnoticed. */
  private static String stampOf(String name) {
    File file = new File(name);
    return file.isFile() ? file.length() + "@" + file.lastModified() : "";
  }

  private CodeKey reachOf(LinkedProcedure procedure) {
    JobCode code = job.code().loader().code();
    return reaches.computeIfAbsent(
        procedure, _ -> new CodeKey(code.classes(), code.own(), procedure.declared()));
  }

  private static boolean isText(LinkedProcedure procedure, int input) {
    return input < procedure.arity
        && procedure.declared().operands().get(input).getClassName().equals("java.lang.String");
  }

  private DataId keyOf(LinkedProcedure procedure) {
    List<Object> parts = new ArrayList<>(List.of(Runtime.version().feature()));
    reachOf(procedure).parts().forEach(part -> parts.add(DataId.of(part)));
    parts.addAll(job.code().loader().checksumsOfTheRest());
    return DataId.of(parts.toString().getBytes(UTF_8));
  }
}
