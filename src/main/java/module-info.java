/**
 * Tenon's API. The compiler, the runtime and the applications are not exported, and may change in
 * any release.
 */
// Calcite and several drivers have no module descriptors of their own.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.tenon {
  exports dev.tenon;
  exports dev.tenon.calcite;
  exports dev.tenon.catalog;
  exports dev.tenon.dbt;
  exports dev.tenon.diagnostic;
  exports dev.tenon.dialect;
  exports dev.tenon.doctor;
  exports dev.tenon.engine;
  exports dev.tenon.files;
  exports dev.tenon.importer;
  exports dev.tenon.jooq;
  exports dev.tenon.roundtrip;
  exports dev.tenon.run;
  exports dev.tenon.spec;
  exports dev.tenon.verify;

  // Compiling.
  requires transitive calcite.core;
  requires transitive org.jooq;
  requires transitive org.jspecify;
  requires avatica.core;
  requires calcite.linq4j;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires java.sql;
  requires java.xml;
  requires org.apache.commons.lang3;
  requires org.apache.commons.text;
  requires org.locationtech.jts;
  requires org.locationtech.jts.io;
  requires org.snakeyaml.engine;
  requires proj4j;

  // Running, the command line and the editor, whose libraries are optional.
  requires static ascii.table;
  requires static duckdb.jdbc;
  requires static info.picocli;
  requires static io.javalin;
  requires static java.desktop;
  requires static me.tongfei.progressbar;
  requires static org.apache.commons.csv;
  requires static org.apache.commons.io;
  requires static org.apache.poi.ooxml;
  requires static org.junit.jupiter.api;
  requires static trino.jdbc;

  uses dev.tenon.engine.EngineProvider;
  uses java.sql.Driver;
}
