package dev.behest.protocol;

import java.io.Serializable;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Names a job. Whoever starts the job picks it, so that asking twice starts only one. */
public record JobId(long bits) implements Serializable {
  private static final int DIGITS = 12;

  public static JobId random() {
    return new JobId(new SecureRandom().nextLong() >>> (Long.SIZE - 4 * DIGITS));
  }

  public static JobId parse(String digits) {
    return new JobId(HexFormat.fromHexDigitsToLong(digits));
  }

  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(bits, DIGITS);
  }
}
