package dev.tenon.compiler.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Function.TextUse;
import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One function of the catalog, which is read from {@code catalog.yaml} when first needed.
 *
 * @param arity how many arguments it takes, or the fewest if it is {@code variadic}
 * @param result a type, or the name of a rule in {@link #resultOf}
 * @param traits the words that follow the result in the catalog
 */
record Signature(
    String name,
    Function.Kind kind,
    int arity,
    boolean variadic,
    String result,
    List<String> traits) {

  private static final class Catalog {
    static final Map<String, Signature> FUNCTIONS = new HashMap<>();
    static final Map<String, Set<String>> UNTRANSLATED = new HashMap<>();

    static {
      Map<String, YamlNode> root = Yaml.read(source(), ErrorCode.INVALID_DIALECT).mapping();
      for (Function.Kind kind : Function.Kind.values()) {
        for (var entry : section(root, YamlNode.word(kind)).entrySet()) {
          FUNCTIONS.put(entry.getKey(), parse(entry.getKey(), kind, entry.getValue().text()));
        }
      }
      for (var entry : section(root, "untranslated").entrySet()) {
        UNTRANSLATED.put(entry.getKey(), Set.of(StringUtils.split(entry.getValue().text())));
      }
    }

    private Catalog() {}

    private static Map<String, YamlNode> section(Map<String, YamlNode> root, String name) {
      return Objects.requireNonNull(root.get(name)).mapping();
    }

    private static SourceText source() {
      try (InputStream in = Signature.class.getResourceAsStream("catalog.yaml")) {
        return new SourceText(
            "catalog.yaml", new String(Objects.requireNonNull(in).readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static Signature parse(String name, Function.Kind kind, String line) {
      List<String> words = List.of(StringUtils.split(line));
      String count = words.get(0);
      return new Signature(
          name,
          kind,
          count.charAt(0) - '0',
          count.endsWith("+"),
          words.get(1),
          words.subList(2, words.size()));
    }
  }

  /** The function of a name such as {@code date_add} or {@code date_add.month}. */
  static @Nullable Signature find(String name) {
    return Catalog.FUNCTIONS.get(family(name));
  }

  static Signature of(String name) {
    Signature signature = find(name);
    if (signature == null) {
      throw new IllegalArgumentException("the catalog has no function " + name);
    }
    return signature;
  }

  static Set<String> names() {
    return Catalog.FUNCTIONS.keySet();
  }

  /** Whether a function that has no translation is in one of the catalog's lists of names. */
  static boolean isListed(String list, String name) {
    return Catalog.UNTRANSLATED.getOrDefault(list, Set.of()).contains(name);
  }

  /** The name without its unit. */
  static String family(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? name : name.substring(0, dot);
  }

  static @Nullable Unit unit(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? null : Unit.of(name.substring(dot + 1));
  }

  boolean takes(int count) {
    return variadic ? count >= arity : count == arity;
  }

  boolean takes(Unit unit) {
    return traits.contains("part") || (traits.contains("unit") && unit.isLength());
  }

  /** The function whose entry serves in a dialect that has none for this one. */
  @Nullable String substitute() {
    int or = traits.indexOf("or");
    return or < 0 ? null : traits.get(or + 1);
  }

  /** Whether its result is one of several arguments, which then share a type. */
  boolean choosesAnArgument() {
    return switch (name) {
      case "nullif", "lead", "lag" -> true;
      default -> mergesArguments();
    };
  }

  /** Whether its result has the type that its arguments have in common. */
  boolean mergesArguments() {
    return result.equals("common") || result.equals("branches");
  }

  /** Whether its arguments are numbers. */
  boolean takesNumbers() {
    return switch (result) {
      case "number", "fraction", "double", "sum" -> true;
      default -> name.equals("abs") || name.equals("sign") || name.startsWith("int_divide");
    };
  }

  TextUse textUse() {
    if (traits.contains("matches")) {
      return TextUse.MATCHES;
    }
    return traits.contains("orders") ? TextUse.ORDERS : TextUse.NONE;
  }

  boolean isStable(Expr.Modifiers modifiers) {
    boolean ordered =
        !modifiers.orderBy().isEmpty()
            || (modifiers.over() != null && !modifiers.over().orderBy().isEmpty());
    return !traits.contains("volatile") && (ordered || !traits.contains("by-order"));
  }

  SqlType resultOf(List<Expr> args) {
    return switch (result) {
      case "first" -> args.get(0).type();
      case "common" -> common(args);
      case "branches" -> common(args.subList(1, args.size()));
      case "number" -> number(args, false);
      case "fraction" -> number(args, true);
      case "sum" -> sum(args);
      case "moment" -> args.get(0).type().equals(SqlType.DATE) ? SqlType.TIMESTAMP : first(args);
      case "array" -> SqlType.array(common(args));
      default -> SqlType.of(SqlType.Kind.valueOf(result.toUpperCase(Locale.ROOT)));
    };
  }

  private static SqlType sum(List<Expr> args) {
    SqlType type = args.get(0).type();
    return type.isInteger()
        ? SqlType.BIGINT
        : number(args, false).withFraction(type, type, Math::max);
  }

  private static SqlType first(List<Expr> args) {
    return args.get(0).type().isTemporal() ? args.get(0).type() : SqlType.UNKNOWN;
  }

  private static SqlType common(List<Expr> args) {
    SqlType type = SqlType.NULL;
    for (Expr arg : args) {
      type = type.commonWith(arg.type());
    }
    return type;
  }

  /** The kind of number that arithmetic on the arguments gives. Its digits are not known. */
  static SqlType number(List<Expr> args, boolean hasFraction) {
    SqlType type = common(args);
    if (type.isNumber()) {
      return hasFraction && type.isInteger() ? SqlType.DECIMAL : SqlType.of(type.kind());
    }
    return args.stream().anyMatch(arg -> arg.type().isFloat()) ? SqlType.DOUBLE : SqlType.UNKNOWN;
  }
}
