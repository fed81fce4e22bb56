package dev.behest.hook;

import java.util.List;

/** Implemented by each generated class, which has a public constructor. */
public interface Index {
  List<Procedure> procedures();
}
