package dev.tenon.compiler.modes;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.specbind.KeyPath;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Output;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the parts of a join that the analyzer accepts as match rows and output entries. */
final class SimpleWriter {
  private final Join join;
  private final @Nullable DialectModel home;
  private final boolean asWritten;
  private boolean mergesKeys;

  /** With {@code asWritten}, a name keeps its letter case, and an output its lack of an alias. */
  SimpleWriter(Join join, @Nullable DialectModel home, boolean asWritten) {
    this.join = join;
    this.home = home;
    this.asWritten = asWritten;
  }

  /** The spec's naming, with its keys merged if an output so far has needed that. */
  Naming naming(Naming before) {
    return mergesKeys ? before.withKeys(Naming.Keys.MERGE) : before;
  }

  List<Match> match(List<Conditions.Row> rows) {
    return rows.stream()
        .map(row -> new Match(written(row.left()), row.op(), written(row.right()), row.ignore()))
        .toList();
  }

  private String written(KeyPath.Found found) {
    return written(spelling(found), found.parts());
  }

  /** The column's name in the letter case of this reference to it, where that finds it again. */
  private Name spelling(KeyPath.Found found) {
    Name name = found.path().column();
    if (!(found.column() instanceof Expr.ColumnRef ref)
        || ref.range().columns().findAll(name).size() != 1) {
      return withoutNeedlessQuotes(name);
    }
    Expr.Mention mention = asWritten ? ref.mention() : null;
    return Name.plain(
        mention != null && mention.name().matches(name) ? mention.name().text() : name.text());
  }

  /** A name that is not a word is quoted exactly in any case. */
  static Name withoutNeedlessQuotes(Name name) {
    boolean needless = name.exact() && !name.text().matches("(?s)[A-Za-z_]\\w*|\".*");
    return needless ? Name.plain(name.text()) : name;
  }

  private String written(Name name) {
    return written(withoutNeedlessQuotes(name), List.of());
  }

  /** A column's name that starts like an alias needs its quotes. */
  private String written(Name name, List<KeyPath.Part> parts) {
    boolean likeAlias =
        name.text().contains(".")
            && join.sources().stream()
                .anyMatch(source -> name.key().startsWith(source.range().alias().key() + "."));
    return new KeyPath(likeAlias ? Name.quoted(name.text()) : name, parts).written();
  }

  List<Output> outputs(SelectItem item) {
    if (item instanceof Item single) {
      return List.of(column(single));
    }
    Star star = (Star) item;
    return star.range() == null && join.form().mergesKeys() ? starOverUsing() : List.of(star(star));
  }

  private Output column(Item item) {
    Pick pick = Objects.requireNonNull(Pick.of(item.expr()));
    mergesKeys |= pick.merged();
    Range range = pick.range();
    String name = written(pick.found());
    Expr column = pick.found().column();
    boolean unqualified =
        column instanceof Expr.LooseColumn
            || (column instanceof Expr.ColumnRef ref
                && ref.mention() != null
                && !ref.mention().qualified());
    boolean bare = range == null || (asWritten && !join.form().mergesKeys() && unqualified);
    Output entry = Output.of(range == null || bare ? name : prefix(range) + name);
    Name as = item.name();
    boolean ownName = pick.merged() && pick.found().path().column().equals(as);
    entry = as == null || ownName ? entry : entry.as(withoutNeedlessQuotes(as).written());
    Expr.Cast cast = pick.cast();
    return cast == null ? entry : entry.withType(type(cast)).withOrNull(cast.orNull());
  }

  private static String prefix(Range range) {
    return range.alias().text() + ".";
  }

  private static String type(Expr.Cast cast) {
    return Objects.requireNonNull(CastTypes.of(cast));
  }

  private Output star(Star star) {
    Map<String, String> retype = new LinkedHashMap<>();
    for (Item replacement : star.replace()) {
      retype.put(written(replacement.column().name()), type((Expr.Cast) replacement.expr()));
    }
    return Output.of(star.range() == null ? "*" : prefix(star.range()) + "*")
        .withExcept(star.except().stream().map(this::written).toList())
        .withRetype(retype);
  }

  /** What {@code *} stands for after USING, in the source's order, with no list of columns. */
  private List<Output> starOverUsing() {
    List<Range> ranges = join.sources().stream().map(From.Source::range).toList();
    List<String> keys = join.form().using().stream().map(this::written).toList();
    Output left = Output.of(prefix(ranges.get(0)) + "*");
    Output right = Output.of(prefix(ranges.get(1)) + "*").withExcept(keys);
    JoinRules.UsingOrder order =
        home == null ? JoinRules.UsingOrder.KEYS_FIRST : home.joins().usingOrder();
    List<Output> outputs = new ArrayList<>();
    if (order == JoinRules.UsingOrder.IN_PLACE) {
      mergesKeys |= join.kind().keepsRight();
      outputs.add(left);
    } else {
      mergesKeys |= join.kind() == JoinType.FULL;
      Range keyed = ranges.get(join.kind() == JoinType.RIGHT ? 1 : 0);
      keys.forEach(key -> outputs.add(Output.of(prefix(keyed) + key)));
      outputs.add(left.withExcept(keys));
    }
    if (!join.kind().isFilter()) {
      boolean rightFirst =
          order == JoinRules.UsingOrder.PRESERVED_SIDE_FIRST && join.kind() == JoinType.RIGHT;
      outputs.add(rightFirst ? keys.size() : outputs.size(), right);
    }
    return outputs;
  }
}
