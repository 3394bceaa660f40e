package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How one dialect writes the catalog's functions and types. Making one checks the entries. */
final class Phrasebook {
  static final String OF = " of ";

  private static final Set<String> CLASSES = classes();
  private static final List<String> OPERANDS = List.of("bigint", "integer", "number", "float");

  private final Map<String, Map<String, Form>> formsByClass = new HashMap<>();
  private final Set<String> dependOnType = new HashSet<>();
  private final Map<Habit, String> habits = new EnumMap<>(Habit.class);
  private final Map<String, Fragment> types;
  private final Map<String, SqlType> typeSynonyms = new HashMap<>();
  private final Map<String, Map<String, SqlType>> resultTypes = new HashMap<>();

  private Phrasebook(DialectModel dialect) {
    dialect.entries(Section.RESULT_TYPES).forEach(this::addResultType);
    dialect.entries(Section.FUNCTIONS).forEach(this::addFunction);
    dialect.entries(Section.CALLS).forEach(this::addHabit);
    types = dialect.entries(Section.TYPES);
    types.forEach(Phrasebook::checkType);
    dialect
        .entries(Section.TYPE_SYNONYMS)
        .forEach(
            (name, meaning) ->
                typeSynonyms.put(
                    name.toUpperCase(Locale.ROOT),
                    meaning.text().isEmpty()
                        ? SqlType.other(name)
                        : TypeNames.parse(meaning.text(), meaning.at())));
  }

  static Phrasebook of(DialectModel dialect) {
    return dialect.table(Phrasebook.class, Phrasebook::new);
  }

  private static Set<String> classes() {
    Set<String> classes = new TreeSet<>();
    for (SqlType.Kind kind : SqlType.Kind.values()) {
      classes.add(classOf(SqlType.of(kind)));
    }
    classes.add("decimal");
    classes.remove("");
    return classes;
  }

  /** The word that picks an entry for that type, as in {@code round of float}; empty if none. */
  static String classOf(SqlType type) {
    return switch (type.kind()) {
      case UNKNOWN, NULL, OTHER -> "";
      case TINYINT, SMALLINT, INTEGER, BIGINT -> "integer";
      case REAL, DOUBLE -> "float";
      case CHAR, VARCHAR -> "text";
      // A calculated decimal, such as a quotient, is a float on some engines.
      case DECIMAL -> type.precision() < 0 ? "number" : "decimal";
      default -> word(type.kind());
    };
  }

  static String word(SqlType.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private void addFunction(String key, Fragment entry) {
    String name = StringUtils.substringBefore(key, OF);
    Signature signature = checkName(name, entry);
    if (key.contains(OF)) {
      String typeClass = StringUtils.substringAfter(key, OF);
      if (!CLASSES.contains(typeClass)) {
        throw invalid("no type " + typeClass + Suggestions.forName(typeClass, CLASSES), entry);
      }
      if (!entry.text().isEmpty()) {
        dependOnType.add(signature.name());
      }
    }
    Form form = new Form(entry.text());
    form.check(signature, entry);
    formsByClass
        .computeIfAbsent(name, unused -> new HashMap<>())
        .put(StringUtils.substringAfter(key, OF), form);
  }

  private void addResultType(String key, Fragment type) {
    String name = checkName(StringUtils.substringBefore(key, OF), type).name();
    String operands = StringUtils.substringAfter(key, OF);
    if (!operands.isEmpty() && !OPERANDS.contains(operands)) {
      throw invalid("no kind of number " + operands + "; write one of " + OPERANDS, type);
    }
    resultTypes
        .computeIfAbsent(name, unused -> new HashMap<>())
        .put(operands, TypeNames.parse(type.text(), type.at()));
  }

  /** The type that the dialect gives the call, where it has a rule of its own; else null. */
  @Nullable SqlType resultType(String name, List<Expr> args) {
    Map<String, SqlType> byOperands = resultTypes.get(name);
    if (byOperands == null) {
      return null;
    }
    SqlType operands = Signature.number(args, false);
    SqlType exact = operands.equals(SqlType.BIGINT) ? byOperands.get("bigint") : null;
    return exact != null ? exact : byOperands.getOrDefault(classOf(operands), byOperands.get(""));
  }

  /** The function that a name with an optional unit or type after its dot belongs to. */
  static Signature checkName(String name, Fragment entry) {
    Signature signature = Signature.find(name);
    if (signature == null) {
      String family = Signature.family(name);
      throw invalid(
          "the catalog has no function "
              + family
              + Suggestions.forName(family, new TreeSet<>(Signature.names())),
          entry);
    }
    if (name.contains(".")) {
      String suffix = StringUtils.substringAfter(name, ".");
      Unit unit = Unit.of(suffix);
      boolean fits =
          signature.traits().contains("typed")
              ? isKind(suffix)
              : unit != null && unit.word().equals(suffix) && signature.takes(unit);
      if (!fits) {
        throw invalid(signature.name() + " has no form for " + suffix, entry);
      }
    }
    return signature;
  }

  private static boolean isKind(String word) {
    for (SqlType.Kind kind : SqlType.Kind.values()) {
      if (word(kind).equals(word)) {
        return true;
      }
    }
    return false;
  }

  private void addHabit(String key, Fragment value) {
    Map<String, Habit> byKey = new TreeMap<>();
    for (Habit habit : Habit.values()) {
      byKey.put(habit.key(), habit);
    }
    Habit habit = byKey.get(key);
    if (habit == null) {
      throw invalid("no key calls." + key + Suggestions.forName(key, byKey.keySet()), value);
    }
    if (!habit.choices().contains(value.text())) {
      throw invalid(
          "no such value: " + value.text() + Suggestions.forName(value.text(), habit.choices()),
          value);
    }
    habits.put(habit, value.text());
  }

  private static void checkType(String key, Fragment entry) {
    if (!isKind(key)
        && !List.of("decimal(p,s)", "varchar(n)", "timestamp(p)", "array(t)", "struct(t)")
            .contains(key)) {
      throw invalid(
          "no type " + key + "; write one such as bigint, varchar, varchar(n) or decimal(p,s)",
          entry);
    }
    int holes = key.endsWith(",s)") ? 2 : key.endsWith(")") ? 1 : 0;
    if (Template.parse(entry.text()).holes().stream().anyMatch(hole -> hole >= holes)) {
      throw invalid("the type " + key + " has only " + holes + " holes, numbered from {0}", entry);
    }
  }

  static TenonException invalid(String message, Fragment entry) {
    return new TenonException(ErrorCode.INVALID_DIALECT, message, entry.at());
  }

  String habit(Habit habit) {
    return habits.getOrDefault(habit, habit.choices().get(0));
  }

  boolean is(Habit habit, String value) {
    return habit(habit).equals(value);
  }

  /** The most specific entry for the function and type; null if there is none or it is empty. */
  @Nullable Form form(String name, String typeClass) {
    Form form = exactly(name, typeClass);
    if (form == null && name.indexOf('.') >= 0) {
      form = exactly(Signature.family(name), typeClass);
    }
    return form == null || form.isEmpty() ? null : form;
  }

  private @Nullable Form exactly(String name, String typeClass) {
    Map<String, Form> forms = formsByClass.get(name);
    Form typed = forms == null ? null : forms.get(typeClass);
    return typed == null && forms != null ? forms.get("") : typed;
  }

  /** Whether some entry of the function is for one type only. */
  boolean dependsOnType(String name) {
    return dependOnType.contains(Signature.family(name));
  }

  /** The type's entry, such as {@code DECIMAL({0}, {1})}; null if the dialect has none. */
  @Nullable String type(String key) {
    Fragment entry = types.get(key);
    return entry == null || entry.text().isEmpty() ? null : entry.text();
  }

  /** The type that the dialect means by that name in a cast. */
  SqlType readType(String written) {
    String name = StringUtils.normalizeSpace(written).toUpperCase(Locale.ROOT);
    SqlType synonym = typeSynonyms.get(name);
    return synonym == null ? TypeNames.parseLenient(written) : synonym;
  }
}
