package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Replaces tables where no transaction can: the new ones are filled under other names, and then
 * change places with the old. A failure undoes each step.
 */
public final class TableSwap {
  private final Engine engine;
  private final DialectModel database;
  private final String mark = UUID.randomUUID().toString().substring(0, 8);
  private final Deque<Runnable> undo = new ArrayDeque<>();

  public TableSwap(Engine engine, DialectModel database) {
    this.engine = engine;
    this.database = database;
  }

  public void replace(Map<List<Name>, String> queries) {
    Map<List<Name>, List<Name>> filled = new LinkedHashMap<>();
    List<List<Name>> retired = new ArrayList<>();
    try {
      queries.forEach(
          (path, query) -> {
            List<Name> draft = beside(path, "new" + filled.size());
            undo.push(() -> engine.dropTable(draft));
            engine.createTable(draft, query);
            filled.put(path, draft);
          });
      for (List<Name> path : filled.keySet()) {
        if (engine.describe(path) != null) {
          List<Name> aside = beside(path, "old" + retired.size());
          rename(path, aside);
          retired.add(aside);
        }
      }
      filled.forEach((path, draft) -> rename(draft, path));
      if (database.has(JdbcFeature.VIEWS_FOLLOW_RENAMES) && !retired.isEmpty()) {
        // With a view over one of them this fails, and drops none.
        engine.execute(
            retired.stream().map(this::sql).collect(Collectors.joining(", ", "DROP TABLE ", "")));
      }
    } catch (TenonException failure) {
      undo.forEach(Runnable::run);
      String tables = String.join(", ", queries.keySet().stream().map(this::sql).toList());
      Diagnostic cause = failure.diagnostics().get(0);
      throw new TenonException(
          List.of(cause.withMessage(cause.message() + "; " + tables + " are as they were")));
    }
    retired.forEach(engine::dropTable);
  }

  private void rename(List<Name> from, List<Name> to) {
    engine.execute(renaming(from, to));
    undo.push(() -> engine.execute(renaming(to, from)));
  }

  private String renaming(List<Name> from, List<Name> to) {
    return Objects.requireNonNull(database.jdbc().renameTable())
        .fill(sql(from), sql(to), sql(to.subList(to.size() - 1, to.size())));
  }

  private List<Name> beside(List<Name> path, String role) {
    List<Name> other = new ArrayList<>(path);
    other.set(path.size() - 1, Name.plain("tenon_" + mark + "_" + role));
    return other;
  }

  private String sql(List<Name> path) {
    return path.stream()
        .map(name -> Sql.name(name, engine.dialect()))
        .collect(Collectors.joining("."));
  }
}
