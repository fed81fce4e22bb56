package dev.behest.codegen.rules;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * All that the fields of made objects ever hold, and which objects escape to code that is not
 * followed. It only grows.
 */
final class Heap {
  /** The one field that stands for all elements of an array, and all that a collection holds. */
  static final String ELEMENTS = "[]";

  private final Map<Object, Ref> refs = new HashMap<>();
  private final Map<Ref, Map<String, Refs>> fields = new HashMap<>();
  private final Set<Ref> escaped = new HashSet<>();
  private int growth;
  private boolean parameterAtRisk;

  /** Changes whenever a load might give more than it did. */
  int growth() {
    return growth;
  }

  /** Whether a parameter may be written, here or by code that it escaped to. */
  boolean isParameterAtRisk() {
    return parameterAtRisk;
  }

  Refs made(Site site, String type) {
    return Refs.of(
        refs.computeIfAbsent(
            List.of(site.insn, site.activation.context, type),
            _ -> new Ref(Ref.Kind.MADE, type, null)));
  }

  Refs lambda(Site site, InvokeDynamicInsnNode insn, String type) {
    return Refs.of(
        refs.computeIfAbsent(
            List.of(insn, site.activation.context), _ -> new Ref(Ref.Kind.MADE, type, insn)));
  }

  Refs staticValue(String field) {
    return Refs.of(refs.computeIfAbsent(field, _ -> new Ref(Ref.Kind.STATIC, field, null)));
  }

  Refs load(Refs holders, String field) {
    Refs loaded = Refs.NONE;
    for (Ref holder : holders.all) {
      if (holder.kind != Ref.Kind.MADE) {
        loaded = loaded.or(Refs.of(holder));
      } else {
        loaded = loaded.or(fields.getOrDefault(holder, Map.of()).getOrDefault(field, Refs.NONE));
        loaded = escaped.contains(holder) ? loaded.or(Refs.UNSEEN) : loaded;
      }
    }
    return loaded;
  }

  void store(Refs holders, String field, Refs value) {
    for (Ref holder : holders.all) {
      parameterAtRisk |= holder.kind == Ref.Kind.PARAMETER;
      if (holder.kind != Ref.Kind.MADE || escaped.contains(holder)) {
        escape(value);
      }
      hold(holder, field, value);
    }
  }

  /** Notes that unseen code may well have put other elements into these objects. */
  void blur(Refs holders) {
    for (Ref holder : holders.all) {
      hold(holder, ELEMENTS, Refs.UNKNOWN);
    }
  }

  void escape(List<? extends Refs> values) {
    for (Refs value : values) {
      escape(value);
    }
  }

  void escape(Refs value) {
    Deque<Ref> next = new ArrayDeque<>(value.all);
    while (!next.isEmpty()) {
      Ref ref = next.pop();
      parameterAtRisk |= ref.kind == Ref.Kind.PARAMETER;
      if (ref.kind == Ref.Kind.MADE && escaped.add(ref)) {
        growth++;
        for (Refs held : fields.getOrDefault(ref, Map.of()).values()) {
          next.addAll(held.all);
        }
      }
    }
  }

  private void hold(Ref holder, String field, Refs value) {
    if (holder.kind == Ref.Kind.MADE && !value.all.isEmpty()) {
      Map<String, Refs> own = fields.computeIfAbsent(holder, _ -> new HashMap<>());
      Refs before = own.getOrDefault(field, Refs.NONE);
      if (!before.all.containsAll(value.all)) {
        own.put(field, before.or(value));
        growth++;
      }
    }
  }
}
