package dev.tenon.compiler.lower;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * New names for parts of tables' paths. The longest old name that fits is used, and what it gives
 * is not renamed again. With {@code prod=lake} and {@code sales.orders=sales.all_orders}:
 *
 * <pre>
 * FROM prod.sales.orders  =>  FROM lake.sales.all_orders AS orders
 * </pre>
 */
public record Renames(List<Rule> rules) {
  public static final Renames NONE = new Renames(List.of());

  private static final Pattern PART = Pattern.compile("\"(?:[^\"]|\"\")++\"|[^.\"]++");
  private static final Pattern DOTTED =
      Pattern.compile("(?:%1$s)(?:\\.(?:%1$s))*+".formatted(PART));

  /** One old name and its new one. */
  public record Rule(List<Name> from, List<Name> to) {
    boolean fits(List<Name> path, int place) {
      return place + from.size() <= path.size()
          && IntStream.range(0, from.size())
              .allMatch(i -> from.get(i).matches(path.get(place + i)));
    }
  }

  public Renames with(String from, String to) {
    return new Renames(
        Stream.concat(Stream.of(new Rule(path(from), path(to))), rules.stream())
            .sorted(Comparator.comparingInt(rule -> -rule.from().size()))
            .toList());
  }

  private static List<Name> path(String dotted) {
    if (!DOTTED.matcher(dotted).matches()) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "cannot rename with '" + dotted + "'; give a name such as sales or sales.orders");
    }
    return PART.matcher(dotted).results().map(part -> Name.of(part.group())).toList();
  }

  Query apply(Query query, Refusals refusals) {
    return rules.isEmpty() ? query : new Renamer(this, refusals).query(query);
  }

  private List<Name> renamed(List<Name> path) {
    List<Name> renamed = new ArrayList<>();
    for (int i = 0; i < path.size(); ) {
      int place = i;
      Rule rule = rules.stream().filter(each -> each.fits(path, place)).findFirst().orElse(null);
      renamed.addAll(rule == null ? List.of(path.get(i)) : rule.to());
      i += rule == null ? 1 : rule.from().size();
    }
    return renamed;
  }

  private static final class Renamer extends Rewriter {
    private final Renames renames;
    private final Refusals refusals;
    private final Set<String> ctes = new HashSet<>();

    Renamer(Renames renames, Refusals refusals) {
      this.renames = renames;
      this.refusals = refusals;
    }

    @Override
    public Query query(Query query) {
      if (query instanceof Query.With with) {
        with.ctes().forEach(cte -> ctes.add(cte.name().key()));
      }
      requireNoOldName(query);
      return super.query(query);
    }

    @Override
    public Expr expr(Expr expr) {
      requireNoOldName(expr);
      return super.expr(expr);
    }

    @Override
    protected From source(From.Source source) {
      requireNoOldName(source.relation());
      if (!(source.relation() instanceof Relation.TableRef table)) {
        return super.source(source);
      }
      List<Name> path = renames.renamed(table.path());
      if (path.size() == 1 && !path.equals(table.path()) && ctes.contains(path.get(0).key())) {
        refuse(
            "a CTE is called " + path.get(0) + " too; give the new name its schema",
            source.range().at());
      }
      return new From.Source(source.range(), new Relation.TableRef(path));
    }

    private void requireNoOldName(Object node) {
      if (node instanceof Verbatim text && text.role() == Verbatim.Role.UNREAD) {
        for (Rule rule : renames.rules()) {
          String name = rule.from().get(rule.from().size() - 1).text();
          if (Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
              .matcher(text.text())
              .find()) {
            refuse(
                name
                    + " stands in text that is kept unread for "
                    + text.why()
                    + "; rename it there by hand",
                text.at());
          }
        }
      }
    }

    private void refuse(String why, Span at) {
      refusals.add(
          "a rename", new TenonException(ErrorCode.UNSUPPORTED, "cannot rename: " + why, at));
    }
  }
}
