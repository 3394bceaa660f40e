package dev.tenon.compiler.bind;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.syntax.QuerySyntax;
import dev.tenon.compiler.syntax.SelectSyntax;
import dev.tenon.compiler.syntax.SortSyntax;
import dev.tenon.compiler.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** After a set operation, some engines let an ORDER BY key repeat an item of any operand. */
final class SetOrder {
  private SetOrder() {}

  /** The keys, with each such item as its position. */
  static List<SortSyntax> byPosition(QuerySyntax.Ordered ordered, Columns outputs) {
    List<SortSyntax> keys = new ArrayList<>(ordered.orderBy().size());
    for (SortSyntax key : ordered.orderBy()) {
      Term term = key.key();
      String name = bareName(term);
      boolean isOutput =
          name != null && (outputs.isOpen() || outputs.find(Name.plain(name)) != null);
      int position = isOutput || !(term instanceof Term.Path) ? 0 : position(term, ordered.body());
      if (position > 0) {
        term = new Term.Constant(Term.ConstantKind.NUMBER, Integer.toString(position), term.at());
      }
      keys.add(new SortSyntax(term, key.descending(), key.nullsFirst()));
    }
    return keys;
  }

  private static @Nullable String bareName(Term term) {
    return term instanceof Term.Path path && path.parts().size() == 1
        ? path.parts().get(0).text()
        : null;
  }

  private static boolean isSamePath(Term one, Term other) {
    return one instanceof Term.Path first
        && other instanceof Term.Path second
        && first.parts().size() == second.parts().size()
        && IntStream.range(0, first.parts().size())
            .allMatch(
                i -> first.parts().get(i).text().equalsIgnoreCase(second.parts().get(i).text()));
  }

  private static int position(Term key, QuerySyntax query) {
    if (query instanceof QuerySyntax.SetOperation set) {
      return set.operands().stream()
          .mapToInt(operand -> position(key, operand))
          .filter(found -> found > 0)
          .findFirst()
          .orElse(0);
    }
    List<SelectSyntax.Item> items =
        query instanceof SelectSyntax select ? select.items() : List.of();
    for (int i = 0; i < items.size(); i++) {
      SelectSyntax.Item item = items.get(i);
      if (item.term() instanceof Term.Star || item.term() instanceof Term.Kept) {
        break;
      }
      boolean isAlias = item.alias() != null && item.alias().text().equalsIgnoreCase(bareName(key));
      if (isAlias || isSamePath(item.term(), key)) {
        return i + 1;
      }
    }
    return 0;
  }
}
