package dev.behest.server;

import dev.behest.protocol.DataSettings;
import dev.behest.server.policy.EstimatedFinish;
import dev.behest.server.policy.Policy;

/**
 * What the options of {@code behest server} decide.
 *
 * @param prefetch how many orders a slot may be given ahead, so that their inputs arrive early
 */
public record ServerSettings(Policy policy, int prefetch, DataSettings data) {
  public static final ServerSettings DEFAULT =
      new ServerSettings(new EstimatedFinish(), 1, DataSettings.DEFAULT);
}
