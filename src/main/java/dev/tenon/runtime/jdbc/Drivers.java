package dev.tenon.runtime.jdbc;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.EngineOptions;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Finds the JDBC driver for a URL, among the user's jars and Tenon's own. */
final class Drivers {
  /** It prints a URL that it cannot parse, password and all. Held, since loggers are weak. */
  private static final Logger POSTGRES_LOG = Logger.getLogger("org.postgresql.Driver");

  private static final Logger POSTGRES_URL_LOG = Logger.getLogger("org.postgresql.util");

  private Drivers() {}

  static Driver find(String url, EngineOptions options) throws SQLException {
    POSTGRES_LOG.setLevel(Level.OFF);
    POSTGRES_URL_LOG.setLevel(Level.OFF);
    for (Driver driver : ServiceLoader.load(Driver.class, loader(options))) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw new TenonException(
            ErrorCode.INVALID_ARGUMENT,
            "no JDBC driver accepts "
                + Secrets.publicPart(url)
                + "; check the URL, or add the driver's jar, as TENON_DRIVERS does")
        .fixedBy(Setting.DRIVER.any());
  }

  private static ClassLoader loader(EngineOptions options) {
    List<Path> jars = new ArrayList<>(options.drivers());
    for (String jar :
        options.environment().getOrDefault("TENON_DRIVERS", "").split(File.pathSeparator, -1)) {
      if (!jar.isEmpty()) {
        jars.add(Path.of(jar));
      }
    }
    ClassLoader own = Drivers.class.getClassLoader();
    return jars.isEmpty()
        ? own
        : new URLClassLoader(jars.stream().map(Drivers::url).toArray(URL[]::new), own);
  }

  private static URL url(Path jar) {
    if (!Files.isRegularFile(jar)) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "no driver at " + jar + "; give the path of its jar file");
    }
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
  }
}
