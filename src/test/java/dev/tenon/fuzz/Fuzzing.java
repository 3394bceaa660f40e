package dev.tenon.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.List;

/**
 * What the Jazzer targets share. Each passes if its input gives a result or a Tenon error, and
 * fails on any other exception. docs/sql.md has the command that runs them.
 */
final class Fuzzing {
  static final List<Dialect> TARGETS = Dialect.names().stream().map(Dialect::of).toList();
  static final List<Dialect> SOURCES =
      TARGETS.stream().filter(dialect -> dialect.isReadable()).toList();
  static final Tenon TENON =
      Tenon.create(
          Catalog.fromDdl(
              """
              CREATE TABLE l (a VARCHAR(9), k INT);
              CREATE TABLE r (b VARCHAR(9), k INT);
              CREATE TABLE n (id BIGINT, arr INT[], s STRUCT(f INT, g TEXT), d DATE, x DOUBLE);
              """));

  private Fuzzing() {}

  static String text(byte[] data) {
    return new String(data, UTF_8);
  }

  /** Chooses by the input's length, so that any sample is a seed as it is. */
  static Dialect pick(List<Dialect> dialects, byte[] data) {
    return dialects.get(data.length % dialects.size());
  }

  static void allowingRefusal(Runnable step) {
    try {
      step.run();
    } catch (TenonException refusal) {
      if (refusal.getMessage().isBlank()) {
        throw new IllegalStateException("an error with no message", refusal);
      }
    }
  }

  static void compileEachPort(JoinPlan plan, Dialect target) {
    allowingRefusal(
        () -> {
          for (Port port : plan.rowPorts()) {
            allowingRefusal(() -> plan.sql(target, port));
          }
        });
  }
}
