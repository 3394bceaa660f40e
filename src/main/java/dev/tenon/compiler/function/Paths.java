package dev.tenon.compiler.function;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes paths and records. A target with no record type is taken to keep records as JSON. */
final class Paths {
  /** PostgreSQL's functions take at most 100 arguments. */
  private static final int FIELDS_PER_CALL = 50;

  private Paths() {}

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case Nested.PATH -> path(site, Nested.parts(args));
      case Nested.JSON_PATH -> json(site, "json_value", args.get(0), Nested.parts(args).steps());
      case "json_text", "json_value" -> {
        List<Object> steps = JsonPaths.stepsOf(args.get(1));
        if (steps == null) {
          throw site.refuse("the path has to be a constant of fields and indexes");
        }
        yield json(site, name, args.get(0), steps);
      }
      case "record" -> record(site, args);
      default -> null;
    };
  }

  /** A name, which the writer quotes where it has to. */
  private static Expr name(Name name, Span at) {
    return new Expr.LooseColumn(name, List.of(), false, at);
  }

  /** A field's name, in quotes if the source gave it any. */
  static Expr asWritten(String field, Span at) {
    return name(
        new Name(field, StringUtils.containsAny(StringUtils.right(at.text(), 1), "\"`]")), at);
  }

  /** The arguments of a path for its own dialect, where a field after a dot is a name. */
  static List<Expr> forHome(Template written, List<Expr> args) {
    List<Expr> named = new ArrayList<>(args);
    for (int i = 0; i < written.holes().size(); i++) {
      int hole = written.holes().get(i);
      String field = Constants.text(args.get(hole));
      if (field != null && hole > 0 && written.texts().get(i).endsWith(".")) {
        named.set(hole, asWritten(field, args.get(hole).at()));
      }
    }
    return named;
  }

  private static Expr path(Site site, Nested.Path path) {
    Expr value = path.root();
    List<Object> steps = path.steps();
    boolean hasRecords = site.has("field", List.of());
    for (int i = 0; i < steps.size(); i++) {
      SqlType type = value.type();
      Object step = steps.get(i);
      boolean isPlainArray = type.kind() == Kind.ARRAY && type.element().fields().isEmpty();
      if (Nested.isJson(type)
          || !(hasRecords || (isPlainArray && site.has("element", List.of())))) {
        return leaf(site, value, steps.subList(i, steps.size()));
      }
      value = step(site, value, step, Objects.requireNonNull(Nested.stepInto(type, step)));
    }
    return value;
  }

  private static Expr step(Site site, Expr value, Object step, SqlType type) {
    Expr next;
    if (step instanceof Integer index) {
      int base = site.book().is(Habit.FIRST_INDEX, "0") ? 0 : 1;
      next = site.entry("element", value, Exprs.integer((long) index + base));
    } else {
      Column field = Nested.field(value.type(), (String) step);
      Name name = field == null ? Name.plain((String) step) : field.name();
      next =
          site.entry(
              value instanceof Expr.ColumnRef ? "field_of_column" : "field",
              value,
              name(name, site.at()),
              Exprs.text(name.text()));
    }
    Expr.Spelled spelled = (Expr.Spelled) next;
    return site.spelled(spelled.template(), type, spelled.args());
  }

  /** The rest of a path, through JSON, as the type that the schema gives it. */
  private static Expr leaf(Site site, Expr value, List<Object> steps) {
    SqlType type = value.type();
    List<Object> exact = new ArrayList<>(steps.size());
    for (Object step : steps) {
      Column field = step instanceof String key ? Nested.field(type, key) : null;
      exact.add(field == null ? step : field.name().text());
      type =
          Nested.isJson(type) ? Nested.JSON : Objects.requireNonNull(Nested.stepInto(type, step));
    }
    if (type.kind() == Kind.STRUCT || type.kind() == Kind.ARRAY) {
      return json(site, "json_value", value, exact);
    }
    Expr text = json(site, "json_text", value, exact);
    if (type.equals(SqlType.BOOLEAN)) {
      return Exprs.predicate(Operator.EQ, text, Exprs.text("true"));
    }
    return type.isNumber() || type.isTemporal() ? Casts.plain(site, "cast", text, type) : text;
  }

  private static Expr json(Site site, String name, Expr value, List<Object> steps) {
    if (site.has(name, List.of(value))) {
      return site.entry(name, value, JsonPaths.write(site, steps));
    }
    if (!site.has("json_scalar", List.of(value))) {
      throw site.refuse("it cannot take a value out of JSON");
    }
    Expr inner = value;
    for (Object step : steps) {
      inner = step(site, inner, step, Nested.JSON);
    }
    return name.equals("json_text") ? site.entry("json_scalar", inner) : inner;
  }

  private static Expr record(Site site, List<Expr> values) {
    Form form = site.book().form("record", "");
    if (form == null) {
      throw site.refuse("a record", "it has no nested values; use shape: flat");
    }
    List<Column> fields = site.origin().type().fields();
    boolean merges = site.has("record_merge", List.of());
    int size = merges ? FIELDS_PER_CALL : values.size();
    List<Expr> parts = new ArrayList<>();
    for (int from = 0; from < values.size(); from += size) {
      List<Expr> pairs = new ArrayList<>();
      List<Expr> types = new ArrayList<>();
      for (int i = from; i < Math.min(values.size(), from + size); i++) {
        Name name = fields.get(i).name();
        pairs.add(
            site.entry(
                "record_field", values.get(i), name(name, site.at()), Exprs.text(name.text())));
        if (form.text().contains("{1}")) {
          types.add(declaration(site, name, values.get(i), values.get(i).type()));
        }
      }
      parts.add(site.entry("record", list(site, pairs), list(site, types)));
    }
    return parts.size() == 1 ? parts.get(0) : site.entry("record_merge", parts);
  }

  /** A field's name and type, as the target's record type lists them. */
  private static Expr declaration(Site site, Name name, Expr value, SqlType type) {
    Template template = Template.around(List.of("", " ", ""), true);
    return site.spelled(template, type, List.of(name(name, site.at()), type(site, value, type)));
  }

  private static Expr type(Site site, Expr value, SqlType type) {
    if (type.isUnknown()) {
      throw site.needsType(value);
    }
    String name = Casts.typeName(site, type);
    if (type.kind() == Kind.STRUCT || type.kind() == Kind.ARRAY) {
      name = site.book().type(Phrasebook.word(type.kind()) + "(t)");
    }
    if (name == null) {
      throw site.refuse("a record", "it has no type like " + type);
    }
    List<Expr> inner = new ArrayList<>();
    for (Column field : type.fields()) {
      inner.add(
          type.kind() == Kind.ARRAY
              ? type(site, value, field.type())
              : declaration(site, field.name(), value, field.type()));
    }
    Template template = Template.parse(name);
    return site.spelled(Form.asTerm(template), type, List.of(list(site, inner)));
  }

  private static Expr list(Site site, List<Expr> items) {
    List<String> texts = new ArrayList<>(Collections.nCopies(items.size() + 1, ", "));
    texts.set(0, "");
    texts.set(items.size(), "");
    List<Expr> terms = new ArrayList<>(items.size());
    for (Expr item : items) {
      Expr.Spelled spelled = (Expr.Spelled) item;
      Template template = spelled.template();
      terms.add(site.spelled(Form.asTerm(template), SqlType.UNKNOWN, spelled.args()));
    }
    return site.spelled(Template.around(texts, true), SqlType.UNKNOWN, terms);
  }
}
