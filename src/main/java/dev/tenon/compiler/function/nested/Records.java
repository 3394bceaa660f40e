package dev.tenon.compiler.function.nested;

import static dev.tenon.compiler.function.nested.NestedFunction.RECORD;
import static dev.tenon.compiler.function.nested.NestedFunction.RECORD_FIELD;
import static dev.tenon.compiler.function.nested.NestedFunction.RECORD_MERGE;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes new records. A target with no record type is taken to keep records as JSON. */
final class Records {
  /** PostgreSQL's functions take at most 100 arguments. */
  private static final int FIELDS_PER_CALL = 50;

  private Records() {}

  static Expr readable(CallRenderer out, Call call) {
    if (!out.target().has(CallFeature.RECORDS)) {
      throw out.refuse("a record", "it has no such values");
    }
    return create(out, call);
  }

  static Expr create(CallRenderer out, Call call) {
    List<Expr> values = call.args();
    Spelling form = out.functions().spelling(RECORD, null);
    if (form == null) {
      throw out.refuse("a record", "it has no nested values; use shape: flat");
    }
    List<Column> fields = out.node().type().fields();
    boolean merges = out.has(RECORD_MERGE);
    int size = merges ? FIELDS_PER_CALL : values.size();
    List<Expr> parts = new ArrayList<>();
    for (int from = 0; from < values.size(); from += size) {
      List<Expr> pairs = new ArrayList<>();
      List<Expr> types = new ArrayList<>();
      for (int i = from; i < Math.min(values.size(), from + size); i++) {
        Name name = fields.get(i).name();
        pairs.add(
            out.spell(
                RECORD_FIELD,
                values.get(i),
                new Expr.Identifier(name, out.at()),
                Exprs.text(name.text())));
        if (form.text().contains("{1}")) {
          types.add(declaration(out, name, values.get(i), values.get(i).type()));
        }
      }
      parts.add(out.spell(RECORD, list(out, pairs), list(out, types)));
    }
    return parts.size() == 1 ? parts.get(0) : out.spell(RECORD_MERGE, parts);
  }

  /** A field's name and type, as the target's record type lists them. */
  private static Expr declaration(CallRenderer out, Name name, Expr value, SqlType type) {
    Template template = Template.around(List.of("", " ", ""), true);
    return out.fill(
        template, type, List.of(new Expr.Identifier(name, out.at()), type(out, value, type)));
  }

  private static Expr type(CallRenderer out, Expr value, SqlType type) {
    if (type.isUnknown()) {
      throw out.needsType(value);
    }
    String name = Casts.typeName(out, type);
    if (type.kind() == Kind.STRUCT || type.kind() == Kind.ARRAY) {
      name = out.functions().type(DialectFunctions.word(type.kind()) + "(t)");
    }
    if (name == null) {
      throw out.refuse("a record", "it has no type like " + type);
    }
    List<Expr> inner = new ArrayList<>();
    for (Column field : type.fields()) {
      inner.add(
          type.kind() == Kind.ARRAY
              ? type(out, value, field.type())
              : declaration(out, field.name(), value, field.type()));
    }
    Template template = Template.parse(name);
    return out.fill(template.asTerm(), type, List.of(list(out, inner)));
  }

  private static Expr list(CallRenderer out, List<Expr> items) {
    List<String> texts = new ArrayList<>(Collections.nCopies(items.size() + 1, ", "));
    texts.set(0, "");
    texts.set(items.size(), "");
    List<Expr> terms = new ArrayList<>(items.size());
    for (Expr item : items) {
      Expr.Spelled spelled = (Expr.Spelled) item;
      Template template = spelled.template();
      terms.add(out.fill(template.asTerm(), SqlType.UNKNOWN, spelled.args()));
    }
    return out.fill(Template.around(texts, true), SqlType.UNKNOWN, terms);
  }
}
