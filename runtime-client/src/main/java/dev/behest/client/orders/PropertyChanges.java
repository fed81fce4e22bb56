package dev.behest.client.orders;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What a program has done to the system properties, from just before it first reached for them. */
final class PropertyChanges {
  /** The JDK or the runtime may set these at any moment, and the program's do not fit elsewhere. */
  private static final Set<String> LOCAL = Set.of("user.timezone", "java.io.tmpdir", "kryo.unsafe");

  private final Map<String, String> before = now();

  /** The job's own properties, as they now stand. */
  Map<String, String> applyTo(Map<String, String> given) {
    Map<String, String> now = now();
    Map<String, String> changed = new HashMap<>(given);
    changed.keySet().removeIf(name -> before.containsKey(name) && !now.containsKey(name));
    now.entrySet().removeAll(before.entrySet());
    changed.putAll(now);
    return changed;
  }

  private static Map<String, String> now() {
    Map<String, String> texts = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      String value = System.getProperty(name);
      if (value != null && !LOCAL.contains(name)) {
        texts.put(name, value);
      }
    }
    return texts;
  }
}
