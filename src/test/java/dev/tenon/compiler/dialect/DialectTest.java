package dev.tenon.compiler.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Tenon;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DialectTest {
  private static final Path MANUAL = Path.of("docs/dialects.md");

  private static DialectModel parse(String text) {
    return DialectModel.parse(new SourceText("mine.yaml", text));
  }

  @Test
  void aFileStatesOnlyItsDifferences() {
    DialectModel mine =
        parse("name: mine\nextends: postgres\nnames: {reserved: shard}\njoins: {full: union}");
    assertThat(mine.joins().full()).isEqualTo(JoinRules.OuterJoin.UNION);
    assertThat(mine.naming().maxLength()).isEqualTo(63);
    assertThat(mine.isReserved("shard") && mine.isReserved("select")).isTrue();
    assertThat(mine.about().proof()).isEqualTo(About.Proof.TEXT_ONLY);
  }

  @Test
  void aMistakeInAFileIsShownAtItsPlace() {
    assertThatThrownBy(() -> parse("name: mine\nextends: h2\njoins:\n  natral: true"))
        .hasMessageContaining("mine.yaml:4:3")
        .hasMessageContaining("did you mean joins.natural?");
    assertThatThrownBy(() -> parse("name: mine\nextends: h2\njoins: {full: maybe}"))
        .hasMessageContaining("needs-key");
    assertThatThrownBy(() -> parse("name: mine\nextends: h2\nqueries: {limit: 'TOP {1}'}"))
        .hasMessageContaining("holes");
    assertThatThrownBy(() -> parse("name: ../up\nextends: h2"))
        .hasMessageContaining("lower-case word");
    assertThatThrownBy(() -> DialectModel.of("postgress"))
        .hasMessageContaining("did you mean postgres?");
  }

  @Test
  void onlyAFileThatSaysSoIsItsParentsEngine() {
    String sql = "SELECT pg_backend_pid() AS pid";
    JoinPlan plan = Tenon.create().parse(sql, Dialect.of("postgres"));
    assertThat(plan.sql(parse("version: 2\nname: mine\nextends: postgres\nsame-engine: true")))
        .contains("pg_backend_pid()");
    assertThatThrownBy(() -> plan.sql(parse("version: 2\nname: mine\nextends: postgres")))
        .hasMessageContaining("does not know the function");
    assertThat(DialectModel.of("mariadb").isSameEngine(DialectModel.of("mysql"))).isFalse();
  }

  /** Run with -Dtenon.update=true to write the table. */
  @Test
  void theManualsSupportTableIsWhatTheFilesSay() throws IOException {
    StringBuilder table =
        new StringBuilder(
            """
            | Dialect | Reads | Checked | FULL JOIN | Rejects on keys | Rejects with no key | As-of | Text corrected |
            |---|---|---|---|---|---|---|---|
            """);
    Dialect.names().stream().map(DialectModel::of).forEach(dialect -> table.append(row(dialect)));
    if (Boolean.getBoolean("tenon.update")) {
      Files.writeString(
          MANUAL,
          Files.readString(MANUAL).replaceFirst("\\| Dialect .*\n(\\|.*\n)*", table.toString()));
    }
    assertThat(Files.readString(MANUAL)).contains(table);
  }

  private static String row(DialectModel dialect) {
    String checked =
        switch (dialect.about().proof()) {
          case OWN_ENGINE -> "on its own engine";
          case STAND_IN -> "on a stand-in";
          case TEXT_ONLY -> "only as text";
        };
    String text =
        dialect.text().exactEquality() != null
            ? "`=` and `<`"
            : dialect.text().exactOrder() != null ? "`<`" : "";
    return String.join(
            " | ",
            "| `" + dialect + "`",
            !dialect.isReadable() ? "no" : "yes",
            checked,
            YamlNode.word(dialect.joins().full()),
            YamlNode.word(dialect.joins().filterOnKeys()),
            YamlNode.word(dialect.joins().filterWithoutKeys()),
            YamlNode.word(dialect.joins().asof()),
            text)
        + " |\n";
  }
}
