package dev.tenon.roundtrip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.DuckRows;
import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Expect;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Like;
import dev.tenon.spec.Match;
import dev.tenon.spec.Output;
import dev.tenon.spec.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripPropertyTest {
  private static final String DDL =
      """
      CREATE TABLE a (k INTEGER, m INTEGER, "order" INTEGER, s VARCHAR(9), "Unit Price" INTEGER);
      CREATE TABLE b (m INTEGER, k INTEGER, lo INTEGER, s VARCHAR(9), "it's" INTEGER);
      CREATE TABLE c (k INTEGER);
      """;
  private static final List<String> LEFT = List.of("k", "m", "order", "Unit Price");
  private static final List<String> RIGHT = List.of("k", "m", "lo", "it's");
  private static final List<String> OPS = List.of("=", "<>", "!=", "<", "<=", ">", ">=");
  private static final Dialect DUCKDB = Dialect.of("duckdb");
  private final Tenon tenon = Tenon.create(Catalog.fromDdl(DDL));
  private final Random random = new Random(7);

  private <T> T one(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private boolean rare() {
    return random.nextInt(6) == 0;
  }

  /** A Simple spec with every feature, whose names are spelt in many ways. */
  private JoinSpec anySimple() {
    String left = one(List.of("in0", "in0", "Sales", "order", "my left"));
    JoinType type = JoinType.values()[random.nextInt(6)];
    JoinSpec.Builder spec =
        JoinSpec.builder()
            .name(rare() ? "named" : null)
            .like(rare() ? one(List.of(Like.values())) : null)
            .expect(
                rare()
                    ? new Expect(Expect.Relationship.ONE_TO_ONE, List.of(left), 5L)
                    : Expect.NONE)
            .input(Input.table("a").as(left))
            .input(Input.table("b").as("in1"))
            .type(type);
    for (int rows = random.nextInt(4); rows > 0; rows--) {
      Match.Op op = one(List.of(Match.Op.values()));
      Match text =
          Match.of("s", op, spelt("s"))
              .ignoring(one(List.of(Match.Ignore.values())), Match.Ignore.CASE);
      spec.match(rare() ? text : Match.of(spelt(one(LEFT)), op, spelt(one(RIGHT))));
    }
    for (int outputs = random.nextInt(4); outputs > 0; outputs--) {
      boolean first = type.isFilter() || random.nextBoolean();
      String alias = first ? left : "in1";
      String column = spelt(one(first ? LEFT : RIGHT));
      Output star = Output.of(alias + ".*");
      Output named =
          Output.of(alias + "." + column)
              .as(
                  one(List.of("c", "C c", "\"Q\""))
                      .replace("Q", "Q" + outputs)
                      .replace("c", "c" + outputs));
      spec.output(
          one(
              List.of(
                  star,
                  star.withExcept(List.of(column)),
                  star.withPrefix("p_"),
                  Output.of("*"),
                  named,
                  named,
                  named.withType(
                      one(List.of("bigint", "DECIMAL(9,2)", "DECIMAL", "VARCHAR(2)", "float"))),
                  outputs == 1 ? named.as(null) : named,
                  outputs == 1 ? Output.of("order") : named)));
    }
    return spec.build();
  }

  private String spelt(String name) {
    return rare()
        ? name.toUpperCase(Locale.ROOT)
        : random.nextInt(30) == 0 ? '"' + name + '"' : name;
  }

  @Test
  void simpleToAdvancedToSimpleGivesTheSameSpec() {
    int asSql = 0;
    for (int i = 0; i < 10_000; i++) {
      JoinSpec spec = anySimple();
      Tenon compiler = i % 3 == 0 ? Tenon.create() : tenon;
      JoinPlan simple = compiler.plan(spec);
      JoinPlan advanced = compiler.plan(simple.toAdvanced());
      assertThat(advanced.toSimple()).isEqualTo(spec);
      assertThat(advanced.analyze()).isEqualTo(simple.analyze());
      asSql += advanced.spec().advanced().joins().get(0).match().isEmpty() ? 1 : 0;
    }
    assertThat(asSql).as("specs whose match rows became SQL").isGreaterThan(8_500);
  }

  static Stream<Dialect> readableDialects() {
    return Dialect.names().stream().map(Dialect::of).filter(each -> each.isReadable());
  }

  @ParameterizedTest
  @MethodSource("readableDialects")
  void simpleToSqlToSimpleGivesTheSameJoin(Dialect dialect) {
    List<String> left = LEFT.subList(0, 3);
    for (int i = 0; i < 10_000; i++) {
      // An outer join with no equality is rewritten for some engines.
      JoinSpec.Builder builder =
          JoinSpec.builder()
              .input(Input.table("a"))
              .input(Input.table("b"))
              .type(JoinType.values()[random.nextInt(3)])
              .match("k", "k");
      for (int rows = random.nextInt(3); rows > 0; rows--) {
        builder.match(Match.of(one(left), Match.Op.values()[random.nextInt(6)], one(RIGHT)));
      }
      JoinSpec spec =
          builder.output("in0." + one(left)).output(Output.of("in1." + one(RIGHT)).as("x")).build();
      assertThat(tenon.parse(tenon.plan(spec).sql(dialect), dialect).toSimple().simple())
          .isEqualTo(spec.simple());
    }
  }

  private String column(String alias, List<String> names) {
    return (rare() ? alias.toUpperCase(Locale.ROOT) : alias) + ".\"" + one(names) + "\"";
  }

  private String term() {
    String left = column("in0", LEFT);
    String right = column("in1", RIGHT);
    return one(
        List.of(
            left + " = " + right,
            left + " " + one(OPS) + " " + right,
            "(" + right + " " + one(OPS) + " (" + left + "))",
            left + " IS NOT DISTINCT FROM " + right,
            "ignore_case(in1.s) = ignore_case(in0.s)",
            left + " BETWEEN " + right + " AND " + column("in1", RIGHT)));
  }

  private String condition() {
    return Stream.generate(this::term)
        .limit(1 + random.nextInt(2))
        .collect(Collectors.joining(" AND "));
  }

  private static JoinSpec joinOf(Advanced advanced, String... tables) {
    return JoinSpec.builder()
        .inputs(Stream.of(tables).map(Input::table).toList())
        .advanced(advanced)
        .build();
  }

  private Advanced acceptable() {
    String type = one(List.of("inner", "left outer", "RIGHT JOIN", "full", "semi", "anti"));
    Step step = Step.of("in1", type);
    Advanced advanced =
        switch (random.nextInt(5)) {
          case 0 -> Advanced.of(Step.of("in1", "cross")).withWhere(condition());
          case 1, 2 -> Advanced.of(step.using(one(List.of(List.of("k"), List.of("m", "k")))));
          default -> Advanced.of(step.on(condition()));
        };
    String other = advanced.joins().get(0).knownType().isFilter() ? "in0.m" : "lo";
    return one(
        List.of(
            advanced,
            advanced.withDialect("postgres"),
            advanced.selecting("in0.* EXCLUDE (k, m)", other + " AS s"),
            advanced.selecting("in0.k", "CAST(" + other + " AS VARCHAR) AS t")));
  }

  @Test
  void bothFormsOfAnAcceptedJoinGiveTheSameRows() throws SQLException {
    StringBuilder setup = new StringBuilder(DDL);
    for (int i = 0; i < 14; i++) {
      Object[] values =
          Stream.generate(() -> one(List.of("0", "1", "2", "NULL"))).limit(4).toArray();
      String row =
          "(%s, %s, %s, TEXT, %s);"
              .formatted(values)
              .replace("TEXT", one(List.of("'a'", "'A'", "NULL")));
      setup.append("INSERT INTO ").append(i % 2 == 0 ? "a" : "b").append(" VALUES ").append(row);
    }
    try (DuckRows rows = new DuckRows(setup.toString())) {
      for (int i = 0; i < 200; i++) {
        JoinPlan advanced = tenon.plan(joinOf(acceptable(), "a", "b"));
        JoinPlan simple = tenon.plan(advanced.toSimple());
        for (Port port : simple.ports()) {
          assertThat(rows.of(simple, port))
              .as("%s of %s", port, advanced.spec())
              .isEqualTo(rows.of(advanced, port));
          assertThat(simple.columns(port))
              .as("%s of %s", port, advanced.spec())
              .isEqualTo(advanced.columns(port));
        }
      }
    }
  }

  @Test
  void aNearMissIsRefusedWithItsOneReason() {
    for (int i = 0; i < 100; i++) {
      String fine = condition();
      Step step = Step.of("in1", one(List.of("inner", "left", "right")));
      Advanced plain = Advanced.of(step.on(fine));
      expect(
          Advanced.of(step.on(fine + " AND (" + term() + " OR " + term() + ")")),
          Reason.Code.OR_CONDITION);
      expect(
          Advanced.of(step.on("abs(in0.k) = in1.k AND " + fine)),
          Reason.Code.FUNCTION_IN_CONDITION);
      expect(
          Advanced.of(step.on(fine + " AND in1.k " + one(OPS) + " 1")),
          Reason.Code.UNSUPPORTED_COMPARISON);
      expect(
          Advanced.of(step.on(fine + " AND in0.k " + one(OPS) + " in0.m")),
          Reason.Code.UNSUPPORTED_COMPARISON);
      expect(plain.selecting("in0.k", "in0.m + in1.m AS total"), Reason.Code.CALCULATED_OUTPUT);
      expect(plain.withWhere(term()), Reason.Code.EXTRA_CLAUSE);
      Advanced three = Advanced.of(step.on(fine), Step.of("in2", "left").on("in2.k = in0.k"));
      Analysis analysis = tenon.plan(joinOf(three, "a", "b", "c")).analyze();
      assertThat(analysis.reasons())
          .extracting(Reason::code)
          .containsExactly(Reason.Code.TOO_MANY_INPUTS);
      assertThat(analysis.actions()).containsExactly(Action.SWITCH_TO_ADVANCED);
    }
  }

  private void expect(Advanced advanced, Reason.Code code) {
    Analysis analysis = tenon.plan(joinOf(advanced, "a", "b")).analyze();
    assertThat(analysis.verdict()).isEqualTo(Verdict.ADVANCED);
    assertThat(analysis.reasons())
        .as("%s", advanced)
        .extracting(Reason::code)
        .containsExactly(code);
    assertThat(analysis.actions()).containsExactly(Action.SWITCH_TO_ADVANCED, Action.RESET);
  }
}
