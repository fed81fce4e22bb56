package dev.behest.codegen.rules;

import dev.behest.codegen.rules.JdkTable.Action;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;

/**
 * Calls into the JDK and libraries. The {@link JdkTable} says what they are known to do. All their
 * operands escape as well, unless that is certainly all that they do.
 */
final class OutsideCalls {
  /** The class of a container that the JDK makes. */
  private static final String CONTAINER = "java/lang/Object";

  /** These never look at their elements when they take them in. */
  private static final Set<String> PLAIN_LISTS =
      Set.of("java/util/ArrayList", "java/util/ArrayDeque", "java/util/LinkedList");

  private final OwnCode code;
  private final Heap heap;
  private final Callbacks callbacks;

  OutsideCalls(OwnCode code, Heap heap, Callbacks callbacks) {
    this.code = code;
    this.heap = heap;
    this.callbacks = callbacks;
  }

  Refs call(Site site, Call call) {
    if (JdkTable.isPortion(call) && call.operands().stream().allMatch(OutsideCalls::isLambdas)) {
      heap.escape(callbacks.runAll(site, call, Refs.UNKNOWN));
      return Refs.NONE;
    }
    Action action = JdkTable.actionOf(call, code);
    Refs result = apply(action, site, call);
    if (isExact(action, call)) {
      return result;
    }
    heap.escape(call.operands());
    heap.escape(result);
    return result.or(Refs.UNSEEN);
  }

  Refs unseen(Call call) {
    heap.escape(call.operands());
    call.operands().forEach(heap::blur);
    return Refs.UNKNOWN;
  }

  private Refs apply(Action action, Site site, Call call) {
    Refs first = call.first();
    Refs held = heap.load(first, Heap.ELEMENTS);
    Refs others = call.rest().stream().reduce(Refs.NONE, Refs::or);
    boolean visits = action == Action.VISITS || action == Action.MAPS;
    Refs returned = callbacks.runAll(site, call, visits ? held : Refs.UNKNOWN);
    if (call.name().equals("shuffle") && action == Action.REARRANGES) {
      site.write(others, Site.How.DRAWS);
    }
    return switch (action) {
      case READS -> Refs.NONE;
      case ELEMENT ->
          call.name().startsWith("getOr") || call.name().startsWith("or") ? held.or(others) : held;
      case VIEW, VISITS -> first;
      case ENTRIES -> isMade(first) ? Refs.UNKNOWN : first;
      case COPY -> container(site, call, held);
      case WRAPS -> container(site, call, takesArray(call) ? held : first.or(others));
      case MAPS -> container(site, call, returned.or(vague(others)));
      case STORES -> change(site, first, others, held);
      case STORES_ALL -> change(site, first, heap.load(others, Heap.ELEMENTS), Refs.NONE);
      case REARRANGES -> change(site, first, Refs.NONE, held);
      case CHANGES -> change(site, first, Refs.UNKNOWN, Refs.UNKNOWN);
      case APPENDS -> change(site, first, Refs.NONE, first);
      case ARRAYCOPY -> change(site, call.operands().get(2), held, Refs.NONE);
      case DRAWS -> {
        site.write(first, Site.How.DRAWS);
        yield change(site, others, Refs.NONE, Refs.UNKNOWN); // As nextBytes does.
      }
      case UNLISTED -> unseen(call);
    };
  }

  /** What functions may return besides the results that were seen. */
  private static Refs vague(Refs functions) {
    return isLambdas(functions) ? Refs.NONE : Refs.UNKNOWN;
  }

  private Refs change(Site site, Refs target, Refs stored, Refs result) {
    site.write(target, Site.How.CHANGES);
    heap.store(target, Heap.ELEMENTS, stored);
    return result;
  }

  private Refs container(Site site, Call call, Refs elements) {
    boolean array = Type.getReturnType(call.descriptor()).getSort() == Type.ARRAY;
    Refs made = heap.made(site, array ? RefInterpreter.ARRAY : CONTAINER);
    heap.store(made, Heap.ELEMENTS, elements);
    return made;
  }

  /**
   * Whether the action is all that the call does: it calls no method of an element, and keeps no
   * operand. A parameter is one of the plain containers that {@link Proofs#covers} allows.
   */
  private boolean isExact(Action action, Call call) {
    String owner = call.owner();
    if (owner.equals("java/lang/Object") || owner.equals("java/lang/Record")) {
      return action == Action.READS;
    }
    if (owner.startsWith("[") || action == Action.ARRAYCOPY) {
      return action != Action.UNLISTED;
    }
    boolean alone = call.rest().stream().allMatch(operand -> operand.all.isEmpty());
    if (owner.equals("java/util/Objects")) {
      return action == Action.VIEW && alone;
    }
    if (owner.equals("java/util/Arrays")) {
      boolean numbers = call.operandTypes().stream().allMatch(OutsideCalls::isNumbers);
      return action != Action.UNLISTED && (numbers || (action == Action.COPY && alone));
    }
    if (call.isStatic() || owner.startsWith("java/util/stream/")) {
      return false;
    }
    boolean plain = true;
    boolean lists = true;
    for (Ref ref : call.first().all) {
      boolean list = ref.kind == Ref.Kind.MADE && PLAIN_LISTS.contains(ref.name);
      lists &= list;
      plain &= list || ref.kind != Ref.Kind.MADE;
    }
    return switch (action) {
      case READS, ELEMENT, VIEW -> plain && alone;
      case ENTRIES -> plain && !isMade(call.first());
      case STORES -> lists;
      case STORES_ALL, REARRANGES -> lists && alone && !call.name().equals("sort");
      default -> false;
    };
  }

  private static boolean isNumbers(Type type) {
    return type.getSort() < Type.ARRAY || type.getDescriptor().length() == 2;
  }

  private static boolean takesArray(Call call) {
    List<Type> types = call.operandTypes();
    return types.size() == 1 && types.getFirst().getSort() == Type.ARRAY;
  }

  private static boolean isMade(Refs value) {
    return value.all.stream().anyMatch(ref -> ref.kind == Ref.Kind.MADE);
  }

  private static boolean isLambdas(Refs value) {
    return value.all.stream().allMatch(ref -> ref.lambda != null);
  }
}
