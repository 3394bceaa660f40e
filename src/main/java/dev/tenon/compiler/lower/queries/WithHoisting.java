package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Merges a WITH that directly follows another, and lifts every inner WITH to the start where the
 * target takes no other. A CTE is renamed if its name would then hide a table or another CTE.
 *
 * <pre>{@code
 *    SELECT * FROM (WITH c AS (SELECT 1) SELECT * FROM c) s
 * => WITH c AS (SELECT 1) SELECT * FROM (SELECT * FROM c) s
 * }</pre>
 */
public final class WithHoisting extends Rewriter {
  private final TargetContext target;
  private final List<Cte> lifted = new ArrayList<>();
  private final FreshNames names = new FreshNames();
  private final Set<String> tables = new HashSet<>();
  private Map<String, Name> renamed = new HashMap<>();

  /** The recursive CTEs whose bodies are being read. */
  private final Deque<Name> recursions = new ArrayDeque<>();

  private boolean recursive;
  private int selects;

  private WithHoisting(TargetContext target) {
    this.target = target;
  }

  public static Query apply(Query query, boolean hasInnerWith, TargetContext target) {
    boolean lifts =
        hasInnerWith
            && !(target.isAsWritten()
                && target.has(QueryFeature.NESTED_WITH)
                && !followsWith(query));
    boolean renames =
        query instanceof Query.With
            && !target.isAsWritten()
            && (target.has(Workaround.CTE_CLASHES_WITH_TABLE)
                || target.has(Workaround.TABLE_HIDES_CTE));
    if (!lifts && !renames) {
      return query;
    }
    WithHoisting hoisting = new WithHoisting(target);
    for (Source source : Walks.sources(query)) {
      if (source.relation() instanceof Relation.TableRef table && table.path().size() == 1) {
        hoisting.names.reserve(table.path().get(0));
        hoisting.tables.add(table.path().get(0).key());
      }
    }
    Query body = hoisting.query(query);
    return hoisting.lifted.isEmpty()
        ? body
        : new Query.With(hoisting.lifted, hoisting.recursive, body);
  }

  private static boolean followsWith(Query query) {
    return query instanceof Query.With with && with.body() instanceof Query.With;
  }

  @Override
  protected Query select(Select select) {
    selects++;
    Query lowered = super.select(select);
    selects--;
    return lowered;
  }

  @Override
  public Query query(Query query) {
    if (!(query instanceof Query.With with)) {
      return super.query(query);
    }
    Map<String, Name> outer = renamed;
    renamed = new HashMap<>(outer);
    boolean stays = selects > 0 && target.has(QueryFeature.NESTED_WITH);
    Query result =
        stays
            ? keep(with)
            : lift(
                selects == 0 && recursions.isEmpty()
                    ? with
                    : CteInlining.apply(with, recursions, target));
    renamed = outer;
    return result;
  }

  private Query lift(Query.With with) {
    recursive |= with.recursive();
    for (Cte cte : with.ctes()) {
      lifted.add(named(cte, names.take(unhidden(cte.name())), with.recursive()));
    }
    return query(with.body());
  }

  /** The CTE under that name, by which what follows it then reads it. */
  private Cte named(Cte cte, Name name, boolean readsItself) {
    names.reserve(name);
    if (readsItself) {
      renamed.put(cte.name().key(), name);
    }
    if (readsItself) {
      recursions.push(cte.name());
    }
    Query body = query(cte.query());
    if (readsItself) {
      recursions.pop();
    }
    renamed.put(cte.name().key(), name);
    return new Cte(name, cte.columnNames(), body, cte.at());
  }

  /** No plan knows all of a database's tables, so only a name that none would have is safe. */
  private Name unhidden(Name name) {
    boolean hidden = target.has(Workaround.TABLE_HIDES_CTE) && !target.isAsWritten();
    return hidden ? new Name(name.text() + "_cte", name.exact()) : name;
  }

  private Query keep(Query.With with) {
    List<Cte> ctes = new ArrayList<>();
    for (Cte cte : with.ctes()) {
      // Some engines take a CTE's own name inside it for itself, and not for what it hides.
      String key = cte.name().key();
      boolean hides = !target.isAsWritten() && (renamed.containsKey(key) || tables.contains(key));
      ctes.add(named(cte, hides ? names.take(cte.name()) : cte.name(), with.recursive()));
    }
    Query body = query(with.body());
    if (body instanceof Query.With next) {
      ctes.addAll(next.ctes());
      return new Query.With(ctes, with.recursive() || next.recursive(), next.body());
    }
    return new Query.With(ctes, with.recursive(), body);
  }

  @Override
  protected From source(Source source) {
    Name name =
        source.relation() instanceof Relation.CteRef cte ? renamed.get(cte.name().key()) : null;
    return name == null
        ? super.source(source)
        : new Source(source.range(), new Relation.CteRef(name));
  }
}
