package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Query.Cte;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The CTEs that a place in a plan can read: those of one WITH, and the scope around it. */
public record CteScope(List<Cte> ctes, boolean recursive, @Nullable CteScope outer) {
  public static final CteScope NONE = new CteScope(List.of(), false, null);

  /** The scope of the WITH's CTE at that place, or of its body for the place after the last. */
  public CteScope inside(Query.With with, int place) {
    return new CteScope(
        with.recursive() ? with.ctes() : with.ctes().subList(0, place), with.recursive(), this);
  }

  /** The query of the nearest CTE of that name, or null. */
  public @Nullable Query find(Name name) {
    for (Cte cte : ctes) {
      if (cte.name().matches(name)) {
        return cte.query();
      }
    }
    return outer == null ? null : outer.find(name);
  }

  /** Whether the nearest CTE of that name belongs to a recursive WITH. */
  public boolean isRecursive(Name name) {
    return ctes.stream().anyMatch(cte -> cte.name().matches(name))
        ? recursive
        : outer != null && outer.isRecursive(name);
  }

  /** The query under just those CTEs that it needs. */
  public Query around(Query query) {
    if (ctes.isEmpty()) {
      return outer == null ? query : outer.around(query);
    }
    Reads reads = new Reads();
    reads.query(query);
    List<Cte> needed = new ArrayList<>();
    for (int i = ctes.size() - 1; i >= 0; i--) {
      Cte cte = ctes.get(i);
      if (reads.includes(cte.name().key())) {
        needed.add(cte);
        reads.query(cte.query());
      }
    }
    Collections.reverse(needed);
    Query whole = needed.isEmpty() ? query : new Query.With(needed, recursive, query);
    return outer == null ? whole : outer.around(whole);
  }

  /** Collects the names of the CTEs read. Text that is not read may name any of its words. */
  private static final class Reads extends Rewriter {
    private final Set<String> names = new HashSet<>();
    private final List<String> texts = new ArrayList<>();

    boolean includes(String name) {
      return names.contains(name)
          || (!name.matches("\\w+") && texts.stream().anyMatch(text -> text.contains(name)));
    }

    private void note(Object node) {
      if (node instanceof Relation.CteRef cte) {
        names.add(cte.name().key());
      } else if (node instanceof Verbatim verbatim) {
        String text = verbatim.text().toLowerCase(Locale.ROOT);
        texts.add(text);
        Collections.addAll(names, text.split("\\W+", -1));
      }
    }

    @Override
    public Query query(Query query) {
      note(query);
      return super.query(query);
    }

    @Override
    protected From source(From.Source source) {
      note(source.relation());
      return super.source(source);
    }

    @Override
    public Expr expr(Expr expr) {
      note(expr);
      return super.expr(expr);
    }
  }
}
