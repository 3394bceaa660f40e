package dev.tenon.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes whole queries over {@link RandomTables} in one dialect. Each has one right answer: a LIMIT
 * sorts by every output, and a window that numbers rows leaves no ties between different ones.
 */
final class RandomQueries {
  /** The kinds of value, by their symbols in the grammar. */
  enum Type {
    INT,
    DEC,
    FLOAT,
    TEXT,
    DATE,
    TIME;

    String symbol() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A column or a key of a group, as the query names it. */
  record Value(String sql, Type type) {}

  /** A table, a CTE or a subquery. Rows that agree on {@code identity} are the same. */
  private record Relation(String sql, List<Value> columns, List<Value> identity) {}

  /** A FROM clause, with the columns of its own relations. */
  private record From(String sql, List<Value> columns, List<Value> identity) {}

  private static final Pattern HOLE = Pattern.compile("\\{([@?!]?)([a-z-]+)}");
  private static final List<Type> USUAL_TYPES =
      List.of(
          Type.INT,
          Type.INT,
          Type.INT,
          Type.TEXT,
          Type.TEXT,
          Type.DEC,
          Type.DEC,
          Type.FLOAT,
          Type.DATE,
          Type.TIME);

  private final Grammar grammar;
  private final Random random;
  private final List<Relation> ctes = new ArrayList<>();
  private int names;
  private int subqueryDepth;

  /** How many more operators, and how many more inner queries, the query may get. */
  private int operators;

  private int queries;

  RandomQueries(Grammar grammar, Random random) {
    this.grammar = grammar;
    this.random = random;
  }

  String next() {
    names = 0;
    operators = random.nextInt(12);
    queries = random.nextInt(4);
    return query(types(), List.of(), true);
  }

  private String query(List<Type> types, List<Value> outer, boolean outermost) {
    if (queries > 0 && oneIn(5)) {
      queries--;
      return with(types, outer, outermost);
    }
    if (queries > 0 && oneIn(5)) {
      queries--;
      return select(types, outer, false)
          + " "
          + expand("set", outer, true)
          + " "
          + select(types, outer, false);
    }
    if (!oneIn(6)) {
      return select(types, outer, outermost);
    }
    String keys =
        list(
            IntStream.rangeClosed(1, types.size()).boxed().toList(),
            place -> place + " " + expand("direction", outer, true));
    return select(types, outer, false)
        + " ORDER BY "
        + keys
        + " LIMIT "
        + (1 + random.nextInt(3))
        + (oneIn(3) ? " OFFSET 1" : "");
  }

  private String with(List<Type> types, List<Value> outer, boolean outermost) {
    String name = "w" + ++names;
    boolean recursive = oneIn(3);
    List<Type> own = new ArrayList<>(List.of(Type.INT));
    for (Type type : types()) {
      own.add(
          recursive && !has("recursive-fraction") && (type == Type.DEC || type == Type.FLOAT)
              ? Type.INT
              : type);
    }
    String body = recursive ? recursion(name, own) : query(own, List.of(), false);
    List<Value> columns = outputs(own);
    ctes.add(new Relation(name, columns, columns));
    String reader = select(types, outer, outermost);
    ctes.remove(ctes.size() - 1);
    return recursive
        ? "WITH RECURSIVE %s (%s) AS (%s) %s"
            .formatted(name, list(columns, Value::sql), body, reader)
        : "WITH %s AS (%s) %s".formatted(name, body, reader);
  }

  /** The first column counts the rounds. */
  private String recursion(String name, List<Type> types) {
    From start = named(table());
    From step = named(table());
    List<Value> scope = both(step.columns(), qualified(name, outputs(types)));
    List<Type> rest = types.subList(1, types.size());
    int saved = queries;
    queries = 0;
    String sql =
        "SELECT 1, %s FROM %s WHERE %s < 3 %s SELECT %s.c1 + 1, %s FROM %5$s JOIN %s ON %s WHERE %5$s.c1 < 3"
            .formatted(
                list(rest, type -> column(type, start.columns())),
                start.sql(),
                start.identity().get(0).sql(),
                expand("recursive-union", scope, true),
                name,
                list(rest, type -> value(type, scope, false)),
                step.sql(),
                step.identity().get(0).sql() + " <= " + name + ".c1");
    queries = saved;
    return sql;
  }

  private String select(List<Type> types, List<Value> outer, boolean outermost) {
    From from = from(outer);
    List<Value> scope = both(from.columns(), outer);
    String rows = " FROM " + from.sql() + where(from, outer);
    if (oneIn(4)) {
      return grouped(types, from, rows, outermost);
    }
    List<String> items = new ArrayList<>();
    types.forEach(type -> items.add(value(type, oneIn(4) ? scope : from.columns(), true)));
    if (oneIn(5)) {
      String window = expand(types.get(0).symbol() + "-window", from.columns(), false);
      // DuckDB fails on a subquery as the key of a RANGE frame.
      items.set(
          0,
          window.contains("SELECT") || (subqueryDepth > 0 && !has("window-under-in"))
              ? items.get(0)
              : window.replace("%s", list(from.identity(), Value::sql)));
    } else if (has("qualify") && oneIn(10)) {
      rows += " " + expand("qualify", from.columns(), false);
    }
    boolean distinct = oneIn(6);
    if (outermost && !distinct && oneIn(4)) {
      items.add(expand("output", scope, true));
    }
    return (distinct ? "SELECT DISTINCT " : "SELECT ") + aliased(items) + rows;
  }

  private String where(From from, List<Value> outer) {
    List<String> terms = new ArrayList<>();
    if (!outer.isEmpty() && !oneIn(4)) {
      terms.add(key(from.columns(), outer));
    }
    if (oneIn(2)) {
      terms.add(condition(both(from.columns(), outer), true));
    }
    return terms.isEmpty() ? "" : " WHERE " + String.join(" AND ", terms);
  }

  private String grouped(List<Type> types, From from, String rows, boolean outermost) {
    List<Value> keys = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (Type type : types) {
      if (oneIn(2) && from.columns().stream().anyMatch(column -> column.type() == type)) {
        keys.add(new Value(value(type, from.columns(), false), type));
        items.add(keys.get(keys.size() - 1).sql());
      } else {
        items.add(expand(type.symbol() + "-aggregate", from.columns(), false));
      }
    }
    if (outermost && oneIn(3)) {
      items.add(expand("group-output", from.columns(), false));
    }
    String by = list(keys.stream().map(Value::sql).distinct().toList(), key -> key);
    if (!keys.isEmpty()) {
      rows +=
          " GROUP BY "
              + (has("rollup")
                      && oneIn(4)
                      && (has("rolled-up-expression")
                          || keys.stream().allMatch(from.columns()::contains))
                  ? pick(grammar.forms("rollup")).replace("%s", by)
                  : by);
    }
    if (oneIn(3)) {
      Value key =
          keys.isEmpty() || oneIn(2)
              ? new Value(expand("int-aggregate", from.columns(), false), Type.INT)
              : pick(keys);
      rows +=
          " HAVING "
              + key.sql()
              + " "
              + fill("{op} {" + key.type().symbol() + "-constant}", keys, false);
    }
    return "SELECT " + aliased(items) + rows;
  }

  private From from(List<Value> outer) {
    From from = named(relation(outer));
    for (int joins = 0; joins < 2 && oneIn(2 + joins); joins++) {
      boolean lateral = has("lateral") && queries > 0 && oneIn(6);
      From right = named(lateral ? subquery(from.columns()) : relation(outer));
      List<Value> columns = both(from.columns(), right.columns());
      String on = oneIn(6) ? condition(columns, false) : key(from.columns(), right.columns());
      on +=
          oneIn(3)
              ? (oneIn(4) ? " OR " : " AND ")
                  + condition(oneIn(4) ? both(columns, outer) : columns, false)
              : "";
      boolean filters = !lateral && has("filter-join") && oneIn(4);
      String join =
          expand(lateral ? "lateral" : filters ? "filter-join" : "join", columns, false)
              + " "
              + right.sql()
              + " ON "
              + (lateral && oneIn(2) ? "TRUE" : on);
      from =
          filters
              ? new From(from.sql() + " " + join, from.columns(), from.identity())
              : new From(
                  from.sql() + " " + (!lateral && oneIn(12) ? "CROSS JOIN " + right.sql() : join),
                  columns,
                  both(from.identity(), right.identity()));
    }
    return from;
  }

  /** A comparison, mostly an equality, of a column of each. */
  private String key(List<Value> left, List<Value> right) {
    Type wanted = pick(USUAL_TYPES);
    boolean shared =
        Stream.of(left, right)
            .allMatch(side -> side.stream().anyMatch(column -> column.type() == wanted));
    Type type = shared ? wanted : Type.INT;
    return column(type, left)
        + (oneIn(4) ? " " + expand("op", left, false) + " " : " = ")
        + column(type, right);
  }

  private Relation relation(List<Value> outer) {
    if (!ctes.isEmpty() && !oneIn(3)) {
      return pick(ctes);
    }
    if (queries == 0 || !oneIn(3)) {
      return table();
    }
    return subquery(oneIn(3) ? outer : List.of());
  }

  private Relation subquery(List<Value> outer) {
    queries--;
    List<Type> types = Stream.concat(Stream.of(Type.INT), types().stream()).toList();
    return new Relation("(" + query(types, outer, false) + ")", outputs(types), outputs(types));
  }

  private Relation table() {
    return new Relation(
        pick(RandomTables.NAMES), RandomTables.VALUES, RandomTables.VALUES.subList(0, 1));
  }

  private From named(Relation relation) {
    String alias = "q" + ++names;
    return new From(
        relation.sql() + " AS " + alias,
        qualified(alias, relation.columns()),
        qualified(alias, relation.identity()));
  }

  private String condition(List<Value> scope, boolean subqueries) {
    return expand(operators-- > 0 ? "bool" : "simple", scope, subqueries);
  }

  private String value(Type type, List<Value> scope, boolean subqueries) {
    if (operators <= 0 || oneIn(2)) {
      return column(type, scope);
    }
    operators--;
    return expand(type.symbol(), scope, subqueries);
  }

  /** Where there is no column of the type, one is made of a table's. */
  private String column(Type type, List<Value> scope) {
    List<Value> fitting = scope.stream().filter(column -> column.type() == type).toList();
    return fitting.isEmpty()
        ? "(SELECT max(%s) FROM %s)"
            .formatted(
                column(type, qualified("z", RandomTables.VALUES)),
                pick(RandomTables.NAMES) + " AS z")
        : pick(fitting).sql();
  }

  private String expand(String symbol, List<Value> scope, boolean subqueries) {
    boolean mayNest = subqueries && queries > 0;
    List<String> nesting = grammar.forms(symbol).stream().filter(RandomQueries::nests).toList();
    List<String> flat = grammar.forms(symbol).stream().filter(form -> !nests(form)).toList();
    return fill(pick(mayNest && !nesting.isEmpty() && oneIn(2) ? nesting : flat), scope, subqueries)
        .replace("/**/", "");
  }

  private static boolean nests(String form) {
    return form.contains("{?") || form.contains("{!");
  }

  private String fill(String form, List<Value> scope, boolean subqueries) {
    return HOLE.matcher(form)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(filling(hole.group(1), hole.group(2), scope, subqueries)));
  }

  private String filling(String mark, String symbol, List<Value> scope, boolean subqueries) {
    Type type =
        Stream.of(Type.values())
            .filter(each -> each.symbol().equals(symbol))
            .findAny()
            .orElse(null);
    if (type == null) {
      return symbol.equals("bool")
          ? condition(scope, subqueries)
          : expand(symbol, scope, subqueries);
    }
    if (mark.isEmpty() || mark.equals("@")) {
      return mark.isEmpty() ? value(type, scope, subqueries) : column(type, scope);
    }
    queries = Math.max(0, queries - 1);
    List<Value> outer = oneIn(3) ? List.of() : scope;
    if (mark.equals("?")) {
      subqueryDepth++;
      String members = query(List.of(type), outer, false);
      subqueryDepth--;
      return "(" + members + ")";
    }
    From from = from(outer);
    String rows = " FROM " + from.sql() + where(from, outer);
    return oneIn(4)
        ? "(SELECT " + column(type, from.columns()) + rows + " ORDER BY 1 LIMIT 1)"
        : "(SELECT " + expand(symbol + "-aggregate", from.columns(), false) + rows + ")";
  }

  private List<Type> types() {
    return Stream.generate(() -> pick(USUAL_TYPES)).limit(1L + random.nextInt(3)).toList();
  }

  private static List<Value> outputs(List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Value("c" + (i + 1), types.get(i)))
        .toList();
  }

  private static String aliased(List<String> items) {
    return list(
        IntStream.range(0, items.size()).boxed().toList(), i -> items.get(i) + " AS c" + (i + 1));
  }

  private static List<Value> qualified(String alias, List<Value> columns) {
    return columns.stream()
        .map(column -> new Value(alias + "." + column.sql(), column.type()))
        .toList();
  }

  private static List<Value> both(List<Value> first, List<Value> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static <T> String list(List<T> items, Function<T, String> sql) {
    return items.stream().map(sql).collect(Collectors.joining(", "));
  }

  private boolean has(String symbol) {
    return !grammar.forms(symbol).isEmpty();
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
