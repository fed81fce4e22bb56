package dev.behest.client;

import dev.behest.protocol.Traits;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said of the machine that a client runs on.
 *
 * @param mountedPaths directories that it sees as the callers' machines do
 */
public record Machine(
    @Nullable String site, List<String> labels, double watts, List<Path> mountedPaths) {
  public static final Machine UNDESCRIBED = new Machine(null, List.of(), 0, List.of());

  public Traits traits(long disk) {
    return new Traits(site, labels, watts, Runtime.getRuntime().maxMemory(), disk);
  }
}
