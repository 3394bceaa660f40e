package dev.tenon.compiler.bind;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.JoinPlan;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Compiles SQL text against two small tables; any other table has unknown columns. */
final class Translations {
  static final Tenon TENON =
      Tenon.create(
          Catalog.fromDdl(
              """
              CREATE TABLE orders (id INT, customer_id INT, note VARCHAR(9));
              CREATE TABLE customers (id INT, name VARCHAR(9));
              """));

  private Translations() {}

  static JoinPlan parse(String dialect, String sql) {
    return TENON.parse(sql, Dialect.of(dialect));
  }

  /** The query for its own dialect, on one line. */
  static String home(String dialect, String sql) {
    return to(dialect, dialect, sql);
  }

  static String to(String source, String target, String sql) {
    return oneLine(parse(source, sql).sql(Dialect.of(target)));
  }

  static String oneLine(String sql) {
    return sql.replaceAll("\\s+", " ").replace("( ", "(").replace(" )", ")").strip();
  }

  static Diagnostic error(ThrowingCallable step) {
    TenonException refusal = catchThrowableOfType(TenonException.class, step);
    if (refusal == null) {
      throw new AssertionError("no error");
    }
    return refusal.diagnostics().get(0);
  }
}
