package dev.behest.admin.dashboard;

import dev.behest.admin.graph.Trace;
import dev.behest.admin.report.Analysis;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.rmi.RemoteException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps up with one job's trace and console, reading only what is new. */
final class Follower {
  private static final int LOG_BYTES = 32 << 10;

  /** Analysing a large job again may take one part in this many of the time. */
  private static final int PATIENCE = 6;

  private final Trace trace = new Trace();
  private @Nullable JobView view;
  private long restsUntil = System.nanoTime();
  private byte[] log = {};
  private long logPosition;

  /** Null until the job has begun. */
  @Nullable JobView view() {
    return view;
  }

  void update(Records store, Records.Job job, List<Server.Client> clients) throws RemoteException {
    boolean hasChanged = view == null || view.analysis.job().state() != job.state();
    if (!hasChanged && System.nanoTime() - restsUntil < 0) {
      return;
    }
    hasChanged |= trace.read(store, job.id()) || !job.state().hasEnded();
    if (hasChanged && trace.hasBegun()) {
      long start = System.nanoTime();
      view = new JobView(Analysis.of(job, trace, clients));
      restsUntil = start + PATIENCE * (System.nanoTime() - start);
    }
  }

  /** The end of what the job has printed. */
  String log(Records store, JobId job) throws RemoteException {
    for (List<Records.Console> page = store.console(job, logPosition);
        !page.isEmpty();
        page = store.console(job, logPosition)) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      all.writeBytes(log);
      page.forEach(chunk -> all.writeBytes(chunk.printed().bytes()));
      log = Arrays.copyOfRange(all.toByteArray(), Math.max(0, all.size() - LOG_BYTES), all.size());
      logPosition = page.getLast().position();
    }
    return new String(log, Charset.forName(System.getProperty("native.encoding")));
  }
}
