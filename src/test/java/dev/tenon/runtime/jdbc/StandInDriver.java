package dev.tenon.runtime.jdbc;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.util.Properties;
import java.util.function.Function;
import java.util.logging.Logger;

/** Takes any URL that ends in :stand-in, and gives the connection that a test has set up. */
public final class StandInDriver implements Driver {
  static Function<Properties, Connection> connections;

  @Override
  public Connection connect(String url, Properties properties) {
    return acceptsURL(url) ? connections.apply(properties) : null;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.endsWith(":stand-in");
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getGlobal();
  }
}
