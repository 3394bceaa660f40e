package dev.tenon.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tenon.runtime.jdbc.Secrets;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PasswordsTest {
  @TempDir Path folder;

  private static EngineOptions with(Map<String, String> variables) {
    return EngineOptions.DEFAULT.withEnvironment(variables);
  }

  /** These URLs are only read as text. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://db:5432/shop?user=ann&password=s3cret  | jdbc:postgresql://db:5432/shop
          jdbc:postgresql://db/shop?user=a@b&password=x@s3cret     | jdbc:postgresql://db/shop
          jdbc:postgresql://db/shop&password=s3cret                | jdbc:postgresql://db/shop
          jdbc:mariadb://ann:s3cret@db/shop                        | jdbc:mariadb://db/shop
          jdbc:mariadb://ann:a?b@s3cret@db/shop                    | jdbc:mariadb://db/shop
          postgresql://ann:s3cret@db/shop                          | postgresql://db/shop
          jdbc:sqlserver://db;user=ann;password={a;s3cret}         | jdbc:sqlserver://db
          jdbc:oracle:thin:ann/s3cret@db:1521/shop                 | jdbc:oracle:thin:db:1521/shop
          jdbc:databricks://db:443;AuthMech=3;PWD=s3cret           | jdbc:databricks://db:443
          jdbc:trino://db/hive?accessToken=s3cret                  | jdbc:trino://db/hive
          jdbc:mysql://(host=db,password=s3cret)/shop              | jdbc:mysql://(host=db,
          """)
  void aUrlIsShownWithoutItsSecrets(String url, String shown) {
    assertThat(Engines.displayName(url)).isEqualTo(shown);
    assertThat(new Secrets(url, null).removeFrom("cannot parse " + url.substring(5)))
        .doesNotContain("s3cret");
  }

  @Test
  void thePasswordComesFromTheEnvironmentAndNoErrorShowsIt() {
    String url = "jdbc:h2:" + folder.resolve("db");
    EngineOptions right =
        with(Map.of("TENON_USER", "ann", "TENON_PASSWORD_H2", "s3cret", "TENON_PASSWORD", "other"));
    try (Engine engine = Engines.open(url + ";USER=ann;PASSWORD=s3cret", with(Map.of()))) {
      engine.execute("CREATE TABLE kept (n INT)");
    }
    try (Engine engine = Engines.open(url, right)) {
      assertThat(engine.count("SELECT n FROM kept")).isZero();
      assertThat(trace(catchThrowable(() -> engine.query("SELECT CAST('s3cret' AS INT)"))))
          .contains("***")
          .doesNotContain("s3cret");
    }
    assertThat(right.toString()).doesNotContain("s3cret");
    assertThat(
            trace(
                catchThrowable(
                    () -> Engines.open(url + ";USER=ann;PASSWORD=wr0ng", with(Map.of())))))
        .contains("Wrong user name or password")
        .doesNotContain("wr0ng");
  }

  @Test
  void aUrlThatTheDriverCannotParseIsNotQuoted() {
    assertThat(
            trace(
                catchThrowable(
                    () -> Engines.open("jdbc:h2:mem:x;PASSWORD=s3cret;oops", with(Map.of())))))
        .contains("URL format error")
        .doesNotContain("s3cret");
  }

  private static String trace(Throwable failure) {
    return ExceptionUtils.getStackTrace(failure);
  }
}
