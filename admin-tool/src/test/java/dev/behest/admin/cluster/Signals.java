package dev.behest.admin.cluster;

import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * Lets a test take part in a procedure that may be started early, and so can touch no latch itself.
 * The program looks up a system property, and the test gives the answer when it sees fit.
 */
final class Signals implements AutoCloseable {
  private final Properties original = System.getProperties();

  /** {@code answer} is given each key that starts with "test.", without that. */
  Signals(UnaryOperator<String> answer) {
    Properties listening =
        new Properties() {
          private static final long serialVersionUID = 1;

          @Override
          public String getProperty(String key) {
            return key.startsWith("test.")
                ? answer.apply(key.substring(5))
                : super.getProperty(key);
          }
        };
    listening.putAll(original);
    System.setProperties(listening);
  }

  /** To "arrive" counts the latch down, to "await" waits for it, and to "meet" does both. */
  static String pass(CountDownLatch latch, String how) {
    if (!how.equals("await")) {
      latch.countDown();
    }
    try {
      if (!how.equals("arrive") && !latch.await(20, TimeUnit.SECONDS)) {
        throw new IllegalStateException("The calls did not overlap");
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return how;
  }

  @Override
  public void close() {
    System.setProperties(original);
  }
}
