package dev.tenon.compiler.specbind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.DuckRows;
import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Expression;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Like;
import dev.tenon.spec.Match;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Output;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Features in seeded combinations, many of them wrong: each gives rows or a Tenon error. */
class OddSpecsTest {
  private static final String DDL =
      "CREATE TABLE a (k INTEGER, s VARCHAR, row_num INTEGER, r STRUCT(k INTEGER));"
          + "CREATE TABLE b (s VARCHAR, k INTEGER, in1_k INTEGER, present INTEGER);";
  private static final String ROWS =
      "INSERT INTO a VALUES (1, 'x', 7, {k: 2}), (2, 'Y', 7, NULL), (NULL, NULL, 3, {k: 1});"
          + "INSERT INTO b VALUES ('y', 2, 1, NULL), ('z', 3, 2, 1), ('y', 2, 1, NULL);";
  private static final List<String> ODD =
      List.of("", ".", "..", "\"", "in0.", "*.*", ".r.k", ".k", "K", "\"k\"", "x.y");
  private static final int SPECS = Integer.getInteger("specs", 800);
  private final Random random = new Random(Long.getLong("seed", 1));

  private <T> T one(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private boolean rare() {
    return random.nextInt(6) == 0;
  }

  private <E extends Enum<E>> E choice(Class<E> type) {
    return random.nextInt(3) == 0 ? one(List.of(type.getEnumConstants())) : null;
  }

  private <T> List<T> some(int least, Supplier<T> value) {
    return Stream.generate(value).limit(least + random.nextInt(3)).toList();
  }

  private String name() {
    return random.nextInt(25) == 0 ? one(ODD) : one(List.of("k", "k", "s"));
  }

  private Output output(String... prefixes) {
    String prefix = one(List.of(prefixes));
    if (random.nextBoolean()) {
      return Output.of(prefix + name())
          .as(random.nextBoolean() ? one(List.of("k", "p", "q", "in1_s")) : null)
          .withType(rare() ? "VARCHAR" : null)
          .withOptional(rare());
    }
    return Output.of(prefix + "*")
        .withExcept(rare() ? List.of(name()) : List.of())
        .withPrefix(rare() ? "p_" : null)
        .withRename(rare() ? Map.of(name(), "z") : Map.of())
        .withRetype(rare() ? Map.of("k", "BIGINT") : Map.of())
        .withOrNull(true)
        .withRest(rare())
        .withOptional(rare());
  }

  private Input input(int depth) {
    Input input =
        switch (random.nextInt(depth > 0 ? 7 : 9)) {
          case 5 -> Input.query("SELECT * FROM b");
          case 6 -> JoinSpec.parse("inputs: [{rows: [{k: 2, s: y}, {k: 1}]}]").inputs().get(0);
          case 7 -> Input.union(some(1, () -> input(depth + 1)));
          case 8 -> Input.from(spec(depth + 1), one(List.of("out", "out0", "out2")));
          default -> Input.table(one(List.of("a", "b")));
        };
    return input
        .withOrderBy(rare() ? List.of() : List.of(Input.Order.by(name())))
        .withSelect(rare() ? some(1, () -> output("")) : List.of());
  }

  private JoinSpec spec(int depth) {
    JoinSpec.Builder spec =
        JoinSpec.builder()
            .input(input(depth).as("in0"))
            .input(input(depth).as("in1"))
            .like(choice(Like.class))
            .naming(
                new Naming(
                    rare() ? one(List.of("R_", "")) : null,
                    choice(Naming.PrefixWhen.class),
                    choice(Naming.Keys.class),
                    choice(Naming.Shape.class)));
    JoinType type = JoinType.values()[random.nextInt(6)];
    String key = name();
    Match row = Match.of(key, rare() ? one(List.of(Match.Op.values())) : Match.Op.EQ, key);
    List<Output> outputs = some(0, () -> output("in0.", "in0.", "in1.", ""));
    if (random.nextInt(3) > 0) {
      Simple simple =
          rare()
              ? Simple.byPosition(type)
              : Simple.of(type, rare() ? row.ignoring(Match.Ignore.CASE) : row);
      return spec.simple(simple.withOutput(outputs)).build();
    }
    List<Expression> entries =
        some(
            0,
            () ->
                rare()
                    ? output("in0.", "")
                    : Expression.sql(
                        one(
                            List.of(
                                "*",
                                "k",
                                "in0.k",
                                "in1.k AS p",
                                "in0.*",
                                "in1.*",
                                "* EXCLUDE (s)"))));
    Advanced advanced =
        Advanced.of(Step.of("in1", type).using(List.of(key))).withExpressions(entries);
    return spec.advanced(advanced.withDialect(one(List.of("duckdb", "postgres", "spark")))).build();
  }

  private static <T> T unlessRefused(Supplier<T> work) {
    try {
      return work.get();
    } catch (TenonException refused) {
      return null;
    }
  }

  @Test
  void aSpecThatCompilesRunsHasUniqueNamesAndKeepsItsRowsInTheOtherMode() throws SQLException {
    List<Tenon> compilers = List.of(Tenon.create(Catalog.fromDdl(DDL)), Tenon.create());
    int compared = 0;
    try (DuckRows rows = new DuckRows(DDL + ROWS)) {
      for (int i = 0; i < SPECS; i++) {
        JoinSpec spec = spec(0);
        try {
          compared += check(compilers.get(i % 4 / 3), spec, rows) ? 1 : 0;
        } catch (RuntimeException | AssertionError e) {
          throw new AssertionError("spec " + i + "\n" + spec + e, e);
        }
      }
    }
    assertThat(compared).isGreaterThan(SPECS / 5);
  }

  private static boolean check(Tenon tenon, JoinSpec spec, DuckRows rows) {
    boolean whole = tenon.check(spec).isEmpty();
    JoinPlan plan = whole ? tenon.plan(spec) : unlessRefused(() -> tenon.plan(spec));
    if (plan == null || !plan.analyze().verdict().fitsSimple()) {
      return false;
    }
    JoinPlan other = tenon.plan(spec.simple() == null ? plan.toSimple() : plan.toAdvanced());
    if (spec.simple() != null) {
      assertThat(other.toSimple()).isEqualTo(spec);
    }
    String sql = unlessRefused(() -> plan.sql(Dialect.of("duckdb")));
    if (sql == null || plan.columns(Port.OUT).isOpen() || tenon.catalog().tables().isEmpty()) {
      return false;
    }
    List<String> names = plan.columns(Port.OUT).names();
    assertThat(names).extracting(name -> name.toLowerCase(Locale.ROOT)).doesNotHaveDuplicates();
    assertThat(other.columns(Port.OUT).names()).as("%s", other.spec()).isEqualTo(names);
    assertThat(rows.of(other, Port.OUT)).as("%s", other.spec()).isEqualTo(rows.of(sql));
    return true;
  }
}
