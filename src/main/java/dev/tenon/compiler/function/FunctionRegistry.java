package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.CollationFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.Suggestions;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Every function that Tenon translates. */
public final class FunctionRegistry {
  private static final Map<String, Builtin> BY_ID =
      byId(
          NumberFunction.values(),
          TextFunction.values(),
          CollationFunction.values(),
          TimeFunction.values(),
          ConditionalFunction.values(),
          CastFunction.values(),
          NestedFunction.values(),
          SpatialFunction.values(),
          ShapeFunction.values(),
          AggregateFunction.values(),
          WindowFunction.values(),
          TableFunction.values());

  /**
   * A function as a dialect file names it.
   *
   * @param variant the unit of time or the kind of type after its dot
   */
  public record Reference(Builtin function, @Nullable Enum<?> variant) {}

  private FunctionRegistry() {}

  private static Map<String, Builtin> byId(Builtin[]... families) {
    Map<String, Builtin> all = new LinkedHashMap<>();
    for (Builtin[] family : families) {
      for (Builtin function : family) {
        if (all.put(function.id(), function) != null) {
          throw new IllegalStateException("two functions are called " + function.id());
        }
      }
    }
    return Collections.unmodifiableMap(all);
  }

  public static Collection<Builtin> all() {
    return BY_ID.values();
  }

  /** Tenon's own function of that name, which no dialect has to spell in order to read it. */
  public static @Nullable Builtin own(String name) {
    Builtin function = BY_ID.get(name);
    return function != null && function.definition().access() == Definition.Access.OWN
        ? function
        : null;
  }

  /** Reads a name such as {@code lpad}, {@code date_add.month} or {@code cast.date}. */
  public static Reference parse(String name, Fragment entry) {
    String id = StringUtils.substringBefore(name, '.');
    Builtin function = BY_ID.get(id);
    if (function == null) {
      throw DialectFunctions.invalid(
          "the registry has no function "
              + id
              + Suggestions.forName(id, new TreeSet<>(BY_ID.keySet())),
          entry);
    }
    if (id.equals(name)) {
      return new Reference(function, null);
    }
    String word = StringUtils.substringAfter(name, '.');
    Definition definition = function.definition();
    for (Enum<?> variant :
        definition.variants() == Definition.Variants.TYPES
            ? SqlType.Kind.values()
            : DatePart.values()) {
      if (variant.name().equalsIgnoreCase(word)
          && (!(variant instanceof DatePart unit) || definition.takes(unit))) {
        return new Reference(function, variant);
      }
    }
    throw DialectFunctions.invalid(id + " has no form for " + word, entry);
  }
}
