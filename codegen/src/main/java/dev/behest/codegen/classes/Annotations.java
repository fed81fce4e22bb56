package dev.behest.codegen.classes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/** Reads annotations in ASM's tree form, where an empty list is null. */
public final class Annotations {
  private Annotations() {}

  public static @Nullable AnnotationNode find(@Nullable List<AnnotationNode> all, Class<?> type) {
    if (all != null) {
      String descriptor = Type.getDescriptor(type);
      for (AnnotationNode annotation : all) {
        if (annotation.desc.equals(descriptor)) {
          return annotation;
        }
      }
    }
    return null;
  }

  public static <T> T value(AnnotationNode annotation, String name, Class<T> type, T absent) {
    if (annotation.values != null) {
      for (int i = 0; i < annotation.values.size(); i += 2) {
        if (annotation.values.get(i).equals(name)) {
          return type.cast(annotation.values.get(i + 1));
        }
      }
    }
    return absent;
  }
}
