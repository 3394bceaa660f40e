package dev.tenon.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.diagnostic.Remedies;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedDriverTest {
  private static final String URL = "jdbc:acme:db";

  /** A vendor's driver, which only the jar declares. */
  public static final class AcmeDriver extends org.h2.Driver {
    @Override
    public boolean acceptsURL(String url) {
      return url.equals(URL);
    }

    @Override
    public Connection connect(String url, Properties settings) throws SQLException {
      return new org.h2.Driver().connect("jdbc:h2:mem:", settings);
    }
  }

  @Test
  void aDriverInAJarServesItsUrlInTheNamedDialect(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("acme.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("META-INF/services/java.sql.Driver"));
      zip.write(AcmeDriver.class.getName().getBytes(UTF_8));
    }
    assertThatThrownBy(() -> Engines.open(URL)).hasMessageContaining("no JDBC driver accepts");
    EngineOptions options =
        EngineOptions.DEFAULT.withEnvironment(Map.of("TENON_DRIVERS", jar.toString()));
    assertThatThrownBy(() -> Engines.open(URL, options))
        .satisfies(Remedies.offers(Setting.ENGINE_DIALECT.any()));
    try (Engine engine = Engines.open(URL, options.withDialect(Dialect.of("h2")))) {
      assertThat(engine.count("SELECT 1 AS n")).isOne();
    }
  }
}
