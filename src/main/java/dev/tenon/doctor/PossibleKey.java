package dev.tenon.doctor;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.nested.Nested;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.PathStep;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.specbind.KeyPath;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A column or a nested value whose type a key could have.
 *
 * @param name as a match row takes it
 * @param letters the name in lower case, with nothing but its letters and digits
 * @param table the same of its table's name
 */
record PossibleKey(String name, Expr value, String letters, String table) {
  private static final String ID = "id";

  static List<PossibleKey> all(Range input) {
    List<PossibleKey> keys = new ArrayList<>();
    input.columns().known().forEach(column -> add(input.ref(column), input, keys));
    return keys;
  }

  private static void add(Expr value, Range input, List<PossibleKey> keys) {
    SqlType type = value.type();
    if (type.isText() || type.isNumber() || type.isTemporal() || type.kind() == SqlType.Kind.UUID) {
      String name = Objects.requireNonNull(KeyPath.in(value)).path().written();
      keys.add(new PossibleKey(name, value, letters(name), letters(input.table())));
    } else if (type.kind() == SqlType.Kind.ARRAY) {
      add(Nested.path(value, List.of(new PathStep.Index(0)), Span.NONE), input, keys);
    } else if (type.kind() == SqlType.Kind.STRUCT) {
      for (Column field : type.fields()) {
        add(
            Nested.path(value, List.of(new PathStep.Field(field.name().text())), Span.NONE),
            input,
            keys);
      }
    }
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  boolean isOwnId() {
    return letters.equals(ID);
  }

  /** Whether this is named after the other and its table: category_id, and categories' id. */
  boolean refersTo(PossibleKey other) {
    String owner = letters.substring(0, Math.max(0, letters.length() - other.letters.length()));
    return !owner.isEmpty()
        && !other.letters.isEmpty()
        && letters.endsWith(other.letters)
        && other.table.contains(owner.replaceFirst("(?<=..)y$", ""))
        && !table.equals(other.table);
  }

  /** How strongly the two names suggest a key, from 0 to 1. */
  double likeness(PossibleKey other) {
    if (letters.equals(other.letters)) {
      return isOwnId() ? 0.25 : 1;
    }
    if (refersTo(other) || other.refersTo(this)) {
      return 1;
    }
    boolean bothIds = letters.endsWith(ID) && other.letters.endsWith(ID);
    return bothIds && (isOwnId() || other.isOwnId()) ? 0.5 : 0;
  }
}
