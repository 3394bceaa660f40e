package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The manual's table of functions is made by writing a call of each for each dialect. Run with
 * -Dtenon.update=true to write it.
 */
class FunctionTableTest {
  private static final Path MANUAL = Path.of("docs/functions.md");
  private static final String START = "\n| Function | duckdb | ";
  private static final Range ROW = new Range(Name.plain("t"), Columns.UNKNOWN);
  private static final Expr NUMBER = column(SqlType.INTEGER);
  private static final Expr TEXT = column(SqlType.VARCHAR);
  private static final Expr ARRAY = column(SqlType.array(SqlType.INTEGER));
  private static final Expr ONE = Exprs.integer(1);

  @Test
  void theManualListsEachFunctionForEachDialect() throws IOException {
    List<String> dialects = List.copyOf(Dialect.names());
    StringBuilder table =
        new StringBuilder(
            START + String.join(" | ", dialects.subList(1, dialects.size())) + " |\n|---|");
    table.append(":-:|".repeat(dialects.size())).append('\n');
    for (Builtin function : FunctionRegistry.all()) {
      // The rewrites of a query write those in FROM, and sql.md lists them.
      if (function.definition().access() != Definition.Access.INTERNAL
          && function.kind() != Function.Kind.TABLE
          && function != NestedFunction.EACH_ELEMENT) {
        List<String> marks = dialects.stream().map(name -> mark(function, name)).toList();
        assertThat(marks).as("no dialect takes a call of %s", function).containsAnyOf("●", "○");
        table.append("| `%s` | %s |\n".formatted(function.id(), String.join(" | ", marks)));
      }
    }
    String manual = Files.readString(MANUAL);
    String page = manual.substring(0, manual.indexOf(START)) + table;
    if (Boolean.getBoolean("tenon.update")) {
      Files.writeString(MANUAL, page);
    }
    assertThat(MANUAL).hasContent(page);
  }

  private static String mark(Builtin function, String dialect) {
    DialectModel target = DialectModel.of(Dialect.of(dialect));
    for (List<Expr> args : arguments(function, function.definition().arity())) {
      Call call =
          function.call(function.definition().takes(DatePart.DAY) ? DatePart.DAY : null, args);
      if (function == AggregateFunction.QUANTILE_OVER) {
        call =
            call.withModifiers(call.modifiers().withOver(new Window(List.of(), List.of(), null)));
      } else if (function == AggregateFunction.PERCENTILE_CONT) {
        call = call.withModifiers(call.modifiers().withOrderBy(List.of(SortKey.of(NUMBER))));
      }
      if (isWritten(function.definition().refined(inStandardSql(call)), target)) {
        return DialectFunctions.of(target).entries(function).stream()
                .allMatch(entry -> entry.spelling().isEmpty())
            ? "○"
            : "●";
      }
    }
    return "";
  }

  private static Call inStandardSql(Call call) {
    Origin origin = new Origin(DialectModel.standard(), Template.UNCHANGED);
    return new Call(
        call.function(),
        call.unit(),
        call.args(),
        call.modifiers(),
        call.type(),
        origin,
        call.at());
  }

  private static boolean isWritten(Expr expr, DialectModel target) {
    try {
      return !(expr instanceof Call call) || new CallRenderer(target, call).call(call) != null;
    } catch (TenonException refusal) {
      return false;
    }
  }

  /** Each way to fill the first so many parameters. */
  private static List<List<Expr>> arguments(Builtin function, int count) {
    if (count == 0) {
      return List.of(List.of());
    }
    List<List<Expr>> lists = new ArrayList<>();
    for (List<Expr> before : arguments(function, count - 1)) {
      for (Expr value : samples(function.parameter(count - 1), count == 1)) {
        lists.add(Stream.concat(before.stream(), Stream.of(value)).toList());
      }
    }
    return lists;
  }

  private static List<Expr> samples(Parameter parameter, boolean isFirst) {
    return switch (parameter) {
      case TEXT, TEXT_PART ->
          isFirst
              ? List.of(TEXT)
              : Stream.of("a", "(a)", "YYYY-MM-DD", "Europe/Oslo").<Expr>map(Exprs::text).toList();
      case NUMBER -> List.of(NUMBER, ONE);
      case INTEGER, POSITION -> List.of(ONE);
      case CONDITION -> List.of(column(SqlType.BOOLEAN));
      case MOMENT -> List.of(column(SqlType.TIMESTAMP), column(SqlType.DATE));
      case NESTED -> List.of(ARRAY, column(SqlType.of(Kind.JSON)));
      case SHAPE -> List.of(column(SqlType.of(Kind.GEOMETRY)), column(SqlType.of(Kind.GEOGRAPHY)));
      case ANY, VALUE -> List.of(NUMBER, TEXT, Exprs.text("$.a"), column(SqlType.of(Kind.BINARY)));
    };
  }

  private static Expr column(SqlType type) {
    return ROW.ref(Column.of("c", type));
  }
}
