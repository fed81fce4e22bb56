package dev.behest.client.recording;

import dev.behest.protocol.trace.Mark;

/** One slot's or device's use by one job. Short uses that follow each other make one mark. */
final class Lane {
  private final String name;
  private final Recorder recorder;

  // The short uses that have yet to be marked. Guarded by this.
  private Mark.Use use = Mark.Use.COMPUTE;
  private long start;
  private long end;
  private long busy;

  Lane(String name, Recorder recorder) {
    this.name = name;
    this.recorder = recorder;
  }

  synchronized void add(Stopwatch user, Mark.Use how, long from, long to) {
    long threshold = recorder.threshold();
    if (to - from >= threshold) {
      flush();
      mark(how, user.announce(), from, to, to - from);
      return;
    }
    if (how != use || from - end >= threshold) {
      flush();
    }
    start = busy == 0 ? from : start;
    use = how;
    end = to;
    busy += to - from;
  }

  synchronized void flush() {
    if (busy > 0) {
      mark(use, 0, start, end, busy);
      busy = 0;
    }
  }

  private void mark(Mark.Use how, int run, long from, long to, long nanos) {
    recorder.addStint(
        new Mark.Stint(name, how, run, recorder.timeOf(from), recorder.timeOf(to), nanos));
  }
}
