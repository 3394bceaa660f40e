package dev.tenon.compiler.lower.values;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rewriter that carries what it knows of each output of a subquery or a CTE to the columns that
 * read it.
 */
abstract class ColumnFacts<T> extends Rewriter {
  private final Map<Range, Map<String, T>> ofRanges = new HashMap<>();
  private final Map<String, Map<String, T>> ofCtes = new HashMap<>();

  /** The first select of each CTE that is being read, which gives a recursive one its types. */
  private final Map<String, Query> anchors = new HashMap<>();

  /** What is known of an output that has these values, one from each select of a set operation. */
  abstract @Nullable T fact(List<Expr> values);

  /** Whether it reads a subquery or a CTE. */
  final boolean isCalculated(ColumnRef ref) {
    return ofRanges.containsKey(ref.range());
  }

  final @Nullable T factOf(ColumnRef ref) {
    return ofRanges.getOrDefault(ref.range(), Map.of()).get(ref.column().name().key());
  }

  @Override
  protected Cte cte(Cte cte) {
    if (cte.query() instanceof SetOperation union) {
      anchors.put(cte.name().key(), union.operands().get(0));
    }
    Cte rewritten = super.cte(cte);
    anchors.remove(cte.name().key());
    ofCtes.put(cte.name().key(), facts(cte.query()));
    return rewritten;
  }

  @Override
  protected From source(Source source) {
    From rewritten = super.source(source);
    if (source.relation() instanceof Relation.Derived derived) {
      ofRanges.put(source.range(), facts(derived.query()));
    } else if (source.relation() instanceof Relation.CteRef cte) {
      ofRanges.put(source.range(), factsOfCte(cte.name().key()));
    }
    return rewritten;
  }

  private Map<String, T> factsOfCte(String name) {
    Map<String, T> known = ofCtes.get(name);
    Query anchor = anchors.get(name);
    return known != null ? known : anchor == null ? Map.of() : facts(anchor);
  }

  private Map<String, T> facts(Query query) {
    List<List<Item>> selects = new ArrayList<>();
    collect(query, selects);
    Map<String, T> facts = new HashMap<>();
    for (int place = 0; !selects.isEmpty() && place < selects.get(0).size(); place++) {
      List<Expr> values = new ArrayList<>(selects.size());
      for (List<Item> items : selects) {
        if (place < items.size()) {
          values.add(items.get(place).expr());
        }
      }
      T fact = fact(values);
      if (fact != null) {
        facts.put(selects.get(0).get(place).column().name().key(), fact);
      }
    }
    return facts;
  }

  private static void collect(Query query, List<List<Item>> selects) {
    if (query instanceof Query.With with) {
      collect(with.body(), selects);
    } else if (query instanceof SetOperation set) {
      set.operands().forEach(operand -> collect(operand, selects));
    } else if (query instanceof Select select) {
      selects.add(
          select.items().stream()
              .flatMap(
                  item ->
                      item instanceof Star star
                          ? Stars.known(star, select.from()).stream()
                          : Stream.of((Item) item))
              .toList());
    }
  }
}
