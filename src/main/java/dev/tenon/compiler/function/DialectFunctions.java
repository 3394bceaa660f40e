package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.read.CallPatterns;
import dev.tenon.compiler.function.read.Paraphrases;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How one dialect spells the registry's functions and its types. Making one checks the entries. */
public final class DialectFunctions {
  private static final String OF = " of ";
  private static final Set<String> CLASSES = classes();
  private static final List<String> OPERANDS = List.of("bigint", "integer", "number", "float");
  private static final List<String> SIZED_TYPES =
      List.of("decimal(p,s)", "varchar(n)", "timestamp(p)", "array(t)", "struct(t)");

  /**
   * One entry of the functions section.
   *
   * @param typeClass the word after "of"; empty if it is for any type
   */
  public record Entry(
      Builtin function, @Nullable Enum<?> variant, String typeClass, Spelling spelling) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Builtin, List<Entry>> byFunction = new HashMap<>();
  private final Map<Builtin, Map<String, SqlType>> resultTypes = new HashMap<>();
  private final Map<String, Fragment> types;
  private final Map<String, SqlType> typeSynonyms = new HashMap<>();

  private DialectFunctions(DialectModel dialect) {
    dialect.entries(Section.RESULT_TYPES).forEach(this::addResultType);
    dialect.entries(Section.FUNCTIONS).forEach(this::addFunction);
    dialect.entries(Section.TYPE_SYNONYMS).forEach(this::addTypeSynonym);
    types = dialect.entries(Section.TYPES);
    types.forEach(DialectFunctions::checkType);
  }

  public static DialectFunctions of(DialectModel dialect) {
    return dialect.table(DialectFunctions.class, DialectFunctions::new);
  }

  /** Refuses a dialect whose file does not fit the registry. */
  public static void check(DialectModel dialect) {
    CallPatterns.of(dialect);
    Paraphrases.of(dialect).check();
  }

  private static Set<String> classes() {
    Set<String> classes = new TreeSet<>(List.of("decimal"));
    for (SqlType.Kind kind : SqlType.Kind.values()) {
      classes.add(classOf(SqlType.of(kind)));
    }
    classes.remove("");
    return classes;
  }

  /** The word that picks an entry for that type, as in {@code round of float}; empty if none. */
  private static String classOf(SqlType type) {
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

  public static String word(SqlType.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private void addFunction(String key, Fragment text) {
    FunctionRegistry.Reference named =
        FunctionRegistry.parse(StringUtils.substringBefore(key, OF), text);
    String typeClass = StringUtils.substringAfter(key, OF);
    if (key.contains(OF) && !CLASSES.contains(typeClass)) {
      throw invalid("no type " + typeClass + Suggestions.forName(typeClass, CLASSES), text);
    }
    Entry entry =
        new Entry(named.function(), named.variant(), typeClass, new Spelling(text.text()));
    entry.spelling.check(named.function(), text);
    entries.add(entry);
    byFunction.computeIfAbsent(named.function(), unused -> new ArrayList<>(1)).add(entry);
  }

  private void addResultType(String key, Fragment type) {
    Builtin function =
        FunctionRegistry.parse(StringUtils.substringBefore(key, OF), type).function();
    String operands = StringUtils.substringAfter(key, OF);
    if (!operands.isEmpty() && !OPERANDS.contains(operands)) {
      throw invalid("no kind of number " + operands + "; write one of " + OPERANDS, type);
    }
    resultTypes
        .computeIfAbsent(function, unused -> new HashMap<>())
        .put(operands, TypeNames.parse(type.text(), type.at()));
  }

  private void addTypeSynonym(String name, Fragment meaning) {
    typeSynonyms.put(
        name.toUpperCase(Locale.ROOT),
        meaning.text().isEmpty()
            ? SqlType.other(name)
            : TypeNames.parse(meaning.text(), meaning.at()));
  }

  private static void checkType(String key, Fragment entry) {
    if (!SIZED_TYPES.contains(key) && !EnumUtils.isValidEnumIgnoreCase(SqlType.Kind.class, key)) {
      throw invalid(
          "no type " + key + "; write one such as bigint, varchar, varchar(n) or decimal(p,s)",
          entry);
    }
    int holes = key.endsWith(",s)") ? 2 : key.endsWith(")") ? 1 : 0;
    if (Template.parse(entry.text()).holes().stream().anyMatch(hole -> hole >= holes)) {
      throw invalid("the type " + key + " has only " + holes + " holes, numbered from {0}", entry);
    }
  }

  public static TenonException invalid(String message, Fragment entry) {
    return new TenonException(ErrorCode.INVALID_DIALECT, message, entry.at());
  }

  /** Every entry, in the order of the files. */
  public List<Entry> entries() {
    return entries;
  }

  public List<Entry> entries(Builtin function) {
    return byFunction.getOrDefault(function, List.of());
  }

  /**
   * The most specific spelling for the variant, and then the type; null if there is none or it is
   * empty.
   */
  public @Nullable Spelling spelling(Builtin function, @Nullable Enum<?> variant, SqlType operand) {
    Entry best = null;
    int bestScore = -1;
    for (Entry entry : entries(function)) {
      int score = (entry.variant == null ? 0 : 2) + (entry.typeClass.isEmpty() ? 0 : 1);
      if (score > bestScore
          && (entry.variant == null || entry.variant.equals(variant))
          && (entry.typeClass.isEmpty() || entry.typeClass.equals(classOf(operand)))) {
        best = entry;
        bestScore = score;
      }
    }
    return best == null || best.spelling.isEmpty() ? null : best.spelling;
  }

  public @Nullable Spelling spelling(Builtin function, @Nullable Enum<?> variant) {
    return spelling(function, variant, SqlType.UNKNOWN);
  }

  /** Whether some spelling of the function is for one type only. */
  boolean dependsOnType(Builtin function) {
    return entries(function).stream()
        .anyMatch(entry -> !entry.typeClass.isEmpty() && !entry.spelling.isEmpty());
  }

  /** The type that the dialect gives the call, where it has a rule of its own; else null. */
  public @Nullable SqlType resultType(Builtin function, List<Expr> args) {
    Map<String, SqlType> byOperands = resultTypes.get(function);
    if (byOperands == null) {
      return null;
    }
    SqlType operands = ResultType.number(args);
    SqlType exact = operands.equals(SqlType.BIGINT) ? byOperands.get("bigint") : null;
    return exact != null ? exact : byOperands.getOrDefault(classOf(operands), byOperands.get(""));
  }

  /** The type's entry, such as {@code DECIMAL({0}, {1})}; null if the dialect has none. */
  public @Nullable String type(String key) {
    Fragment entry = types.get(key);
    return entry == null || entry.text().isEmpty() ? null : entry.text();
  }

  /** The type that the dialect means by that name in a cast. */
  public SqlType readType(String written) {
    SqlType synonym =
        typeSynonyms.get(StringUtils.normalizeSpace(written).toUpperCase(Locale.ROOT));
    return synonym == null ? TypeNames.parseLenient(written) : synonym;
  }
}
