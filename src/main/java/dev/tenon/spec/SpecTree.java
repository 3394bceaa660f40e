package dev.tenon.spec;

import dev.tenon.compiler.source.YamlNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A spec as maps, lists and scalars, with its defaults left out. */
final class SpecTree {
  private final JoinSpec spec;

  private SpecTree(JoinSpec spec) {
    this.spec = spec;
  }

  static Map<String, @Nullable Object> of(JoinSpec spec) {
    return new SpecTree(spec).whole();
  }

  private static final class Entries {
    final Map<String, @Nullable Object> map = new LinkedHashMap<>();

    Entries put(String key, @Nullable Object value) {
      boolean empty =
          value == null
              || value.equals(false)
              || (value instanceof Collection<?> list && list.isEmpty())
              || (value instanceof Map<?, ?> entries && entries.isEmpty());
      return empty
          ? this
          : always(key, value instanceof Enum<?> word ? YamlNode.word(word) : value);
    }

    Entries always(String key, @Nullable Object value) {
      map.put(key, value);
      return this;
    }
  }

  private static <T> List<Object> each(Collection<T> values, Function<T, Object> tree) {
    return values.stream().map(tree).toList();
  }

  private Map<String, @Nullable Object> whole() {
    Simple simple = spec.simple();
    Advanced advanced = spec.advanced();
    Naming naming = spec.naming();
    Expect expect = spec.expect();
    Entries whole =
        new Entries()
            .put("version", 1)
            .put("name", spec.name())
            .put("description", spec.description())
            .put("like", spec.like())
            .always("inputs", each(spec.inputs(), this::input))
            .put("simple", simple == null ? null : simple(simple))
            .put("advanced", advanced == null ? null : advanced(advanced))
            .put(
                "naming",
                new Entries()
                    .put("right_prefix", naming.rightPrefix())
                    .put("prefix_when", naming.prefixWhen())
                    .put("keys", naming.keys())
                    .put("shape", naming.shape())
                    .map)
            .put(
                "expect",
                new Entries()
                    .put("relationship", expect.relationship())
                    .put("no_rejects", expect.noRejects())
                    .put("max_rows", expect.maxRows())
                    .map);
    Compare compare = spec.compare();
    return (compare == null ? whole : whole.always("compare", compare(compare))).map;
  }

  private static Object compare(Compare compare) {
    Entries within = new Entries();
    compare.within().forEach((column, tolerance) -> within.put(column, tolerance(tolerance)));
    return new Entries().put("except", compare.except()).put("within", within.map).map;
  }

  private static Object tolerance(Tolerance tolerance) {
    return tolerance.unit() == Tolerance.Unit.NUMBER ? tolerance.amount() : tolerance.toString();
  }

  private Entries lookup(Lookup lookup, Entries entries) {
    return picks(lookup.take(), lookup.once(), entries)
        .put("passes", each(lookup.passes(), this::pass));
  }

  private Object pass(Pass pass) {
    Entries entries =
        new Entries()
            .put("name", pass.name().isEmpty() ? null : pass.name())
            .always("match", each(pass.match(), this::match));
    return picks(pass.take(), pass.once(), entries).map;
  }

  private static Entries picks(Take take, boolean once, Entries entries) {
    return entries.put("take", take == Take.ALL ? null : take).put("once", once);
  }

  private Object input(Input input) {
    Entries entries = new Entries();
    if (input.source() instanceof Source.Rows rows) {
      entries.put("alias", input.alias()).put("columns", columns(input));
      entries.always("rows", rows.rows());
    } else {
      source(input.source(), entries).put("alias", input.alias()).put("columns", columns(input));
    }
    return entries
        .put("order_by", each(input.orderBy(), SpecTree::order))
        .put("select", each(input.select(), SpecTree::output))
        .map;
  }

  private Entries source(Source source, Entries entries) {
    if (source instanceof Source.File file) {
      FileOptions options = file.options();
      return entries
          .put("file", file.path())
          .put("sheet", options.sheet())
          .put("delimiter", options.delimiter())
          .put("encoding", options.encoding())
          .put(
              "header_row",
              options.lastHeaderRow() == null
                  ? options.headerRow()
                  : options.headerRow() + "-" + options.lastHeaderRow())
          .put("decimal", options.decimal())
          .put("date_format", options.dateFormat())
          .put("null", options.nulls())
          .put("file_column", options.fileColumn())
          .put("sheet_column", options.sheetColumn());
    }
    if (source instanceof Source.Query query) {
      return entries.put("query", query.sql()).put("dialect", query.dialect());
    }
    if (source instanceof Source.DbtSource dbt) {
      boolean dotted = dbt.source().contains(".");
      return entries.put("source", dotted ? List.of(dbt.source(), dbt.table()) : dbt.tableName());
    }
    if (source instanceof Source.From from) {
      return entries.put("from", from.path()).put("port", from.port());
    }
    if (source instanceof Source.Inline inline) {
      // Once written in place, its paths are relative to the spec that holds it.
      JoinSpec inner = inline.spec().movedTo(spec.resolve("holder"));
      return entries.put("from", of(inner)).put("port", inline.port());
    }
    if (source instanceof Source.Union union) {
      return entries
          .always("union", each(union.inputs(), this::input))
          .put("align", union.align() == Source.Align.NAME ? null : union.align());
    }
    return entries.put(source instanceof Source.Ref ? "ref" : "table", source.tableName());
  }

  private static Object columns(Input input) {
    if (input.columns().stream().allMatch(column -> column.type() == null)) {
      return each(input.columns(), Input.Declared::name);
    }
    Entries entries = new Entries();
    input.columns().forEach(column -> entries.always(column.name(), column.type()));
    return entries.map;
  }

  private static Object order(Input.Order key) {
    if (!key.column().matches("(?s).*\\S")
        || InputReader.DIRECTION.matcher(key.column()).matches()) {
      return new Entries().put("column", key.column()).put("descending", key.descending()).map;
    }
    return key.column() + (key.descending() ? " desc" : "");
  }

  private Object simple(Simple simple) {
    Entries entries = new Entries().put("type", simple.type().words());
    if ((!simple.byPosition() && simple.lookup().passes().isEmpty()) || !simple.match().isEmpty()) {
      entries.always("match", each(simple.match(), this::match));
    }
    return lookup(simple.lookup(), entries)
        .put("by", simple.byPosition() ? "position" : null)
        .put("output", each(simple.output(), SpecTree::output))
        .map;
  }

  private Object match(Match row) {
    return new Entries()
        .put("left", row.left())
        .put("op", row.op() == row.usualOp(spec.like()) ? null : row.op().symbol())
        .put("right", row.right())
        .put("ignore", each(row.ignore(), YamlNode::word))
        .put("within", row.within() == null ? null : tolerance(row.within()))
        .put("similar", row.similar())
        .map;
  }

  private static Object output(Output entry) {
    return entry.isBare() ? entry.column() : outputEntries(entry);
  }

  private static Object outputEntries(Output entry) {
    return new Entries()
        .put("column", entry.column())
        .put("as", entry.as())
        .put("type", entry.type())
        .put("except", entry.except())
        .put("prefix", entry.prefix())
        .put("rename", entry.rename())
        .put("retype", entry.retype())
        .put("rest", entry.rest())
        .put("optional", entry.optional())
        .put("or_null", entry.orNull())
        .map;
  }

  private Object advanced(Advanced advanced) {
    return new Entries()
        .put("dialect", advanced.dialect())
        .always("joins", each(advanced.joins(), this::step))
        .put("where", advanced.where())
        .put("expressions", each(advanced.expressions(), SpecTree::expression))
        .map;
  }

  private Object step(Step step) {
    Entries entries =
        new Entries()
            .put("input", step.input())
            .put("type", step.type())
            .put("condition", step.condition())
            .put("using", step.using())
            .put("match", each(step.match(), this::match))
            .put("by", step.byPosition() ? "position" : null);
    return lookup(step.lookup(), entries).map;
  }

  private static Object expression(Expression entry) {
    return entry instanceof Expression.Sql sql ? sql.text() : outputEntries((Output) entry);
  }
}
