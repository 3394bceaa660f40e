package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.SelectSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds one star. It stays a star unless only a list of columns can say what it means. */
final class StarBinder {
  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;
  private final @Nullable From from;
  private final Term.Star star;
  private final Span at;

  StarBinder(Binding binding, Scope scope, TermBinder terms, @Nullable From from, Term.Star star) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
    this.from = from;
    this.star = star;
    this.at = star.at();
  }

  void addTo(List<SelectItem> items) {
    List<Name> qualifier = binding.names(star.qualifier());
    FromItem input = qualifier.isEmpty() ? null : input(qualifier);
    List<Item> keys = qualifier.size() == 1 ? scope.keysByAlias.get(qualifier.get(0).key()) : null;
    if (keys != null) {
      addChanged(keys, items);
      return;
    }
    if (input == null && !qualifier.isEmpty()) {
      addFields(qualifier.get(0), items);
      return;
    }
    if (from == null && !scope.lenient) {
      throw Binding.invalid("a star needs a FROM clause; add one", at);
    }
    if (from == null || hasValueTable(input) || namesOtherThanColumns()) {
      items.add(new Item(keep("this star", null), null));
      return;
    }
    Star plain = new Star(input == null ? null : input.range, List.of(), List.of(), at);
    Range open = Stars.firstOpen(plain, from);
    boolean qualifiedExcept = star.except().stream().anyMatch(path -> path.parts().size() > 1);
    boolean keysMatter = input == null ? mergesKeys(from) : !input.mergedKeys.isEmpty();
    boolean omitsKeys = input != null && keysMatter && binding.reads(JoinFeature.STAR_OMITS_KEYS);
    boolean movesKeys =
        keysMatter && (input == null || binding.reads(JoinFeature.STAR_LEADS_WITH_KEYS));
    if (open == null) {
      checkNames(Stars.ranges(plain, from));
    }
    if (open == null && (movesKeys || omitsKeys || qualifiedExcept || !star.renamed().isEmpty())) {
      addColumns(input, omitsKeys, items);
    } else if (omitsKeys || !star.renamed().isEmpty() || (qualifiedExcept && keysMatter)) {
      items.add(new Item(keep(omitsKeys ? "a star after USING" : "this star", open), null));
    } else if (input == null && qualifiedExcept) {
      for (Range range : Stars.ranges(plain, from)) {
        items.add(symbolic(range, star.replace().isEmpty()));
      }
    } else {
      items.add(symbolic(plain.range(), true));
    }
  }

  private @Nullable FromItem input(List<Name> qualifier) {
    FromItem input =
        qualifier.size() == 1
            ? scope.input(qualifier.get(0))
            : ColumnBinder.byPath(scope, qualifier);
    return input != null && input.visible ? input : null;
  }

  private static boolean mergesKeys(From from) {
    From left = from;
    for (; left instanceof Join join; left = join.left()) {
      if (join.form().mergesKeys() || mergesKeys(join.right())) {
        return true;
      }
    }
    return false;
  }

  private boolean hasValueTable(@Nullable FromItem input) {
    return input != null
        ? input.isValueTable
        : binding.reads(JoinFeature.VALUE_TABLES)
            && scope.inputs().stream().anyMatch(each -> each.isValueTable);
  }

  /** Whether it leaves out a field of a record, or renames an expression. */
  private boolean namesOtherThanColumns() {
    for (Term.Path path : star.except()) {
      List<Word> parts = path.parts();
      if (parts.size() > 2
          || (parts.size() == 2 && scope.input(binding.name(parts.get(0))) == null)) {
        return true;
      }
    }
    for (SelectSyntax.Item rename : star.renamed()) {
      if (!(rename.term() instanceof Term.Path)) {
        return true;
      }
    }
    return false;
  }

  /** A spec has no query around it that could be kept as text. */
  private Expr keep(String what, @Nullable Range open) {
    if (binding.isSpec && open != null) {
      throw Stars.needsColumns(open, what, at);
    }
    String why = open == null ? what : what + " without the columns of " + open.table();
    return binding.isSpec ? new Verbatim(star.text(), why, at) : binding.keep(why, at);
  }

  private Star symbolic(@Nullable Range range, boolean complete) {
    if (!complete) {
      binding.keep("this star", at);
    }
    List<Name> except = new ArrayList<>(star.except().size());
    for (Term.Path path : star.except()) {
      if (range == null || isOf(path, range)) {
        except.add(spelling(range, last(path)));
      }
    }
    List<Item> replace = new ArrayList<>(star.replace().size());
    for (SelectSyntax.Item item : star.replace()) {
      replace.add(new Item(terms.bind(item.term()), spelling(range, newName(item))));
    }
    return new Star(range, except, replace, at);
  }

  private Name spelling(@Nullable Range range, Name written) {
    Column column = range == null ? null : binding.find(range.columns(), written);
    return column == null ? written : column.name();
  }

  private boolean isOf(Term.Path path, Range range) {
    return path.parts().size() == 1 || range.alias().matches(binding.name(path.parts().get(0)));
  }

  private Name last(Term.Path path) {
    return binding.name(path.parts().get(path.parts().size() - 1));
  }

  private Name newName(SelectSyntax.Item item) {
    return binding.name(Objects.requireNonNull(item.alias()));
  }

  private void checkNames(List<Range> ranges) {
    for (Term.Path path : star.except()) {
      check(last(path), ranges.stream().filter(range -> isOf(path, range)).toList(), path.at());
    }
    for (SelectSyntax.Item item : star.replace()) {
      check(newName(item), ranges, Objects.requireNonNull(item.alias()).at());
    }
    for (SelectSyntax.Item item : star.renamed()) {
      check(last((Term.Path) item.term()), ranges, item.term().at());
    }
    if (!star.except().isEmpty() && !scope.lenient) {
      List<Name> names =
          star.except().stream().filter(path -> path.parts().size() == 1).map(this::last).toList();
      if (ranges.stream()
          .allMatch(
              range ->
                  range.columns().known().stream()
                      .allMatch(column -> names.stream().anyMatch(column.name()::matches)))) {
        scope.emptyStar = at;
      }
    }
  }

  private void check(Name name, List<Range> ranges, Span nameAt) {
    if (!scope.lenient && ranges.stream().allMatch(range -> range.columns().find(name) == null)) {
      throw NameErrors.noColumn(name, ranges, List.of(), nameAt);
    }
  }

  private void addColumns(@Nullable FromItem input, boolean omitsKeys, List<SelectItem> items) {
    List<Item> columns;
    if (input == null) {
      columns = JoinedColumns.of(Objects.requireNonNull(from), binding.dialect);
    } else {
      List<Item> own = Stars.known(new Star(input.range, List.of(), List.of(), at), from);
      columns = new ArrayList<>(own);
      if (omitsKeys) {
        columns.removeIf(item -> input.mergedKeys.stream().anyMatch(item.column().name()::matches));
      } else if (binding.reads(JoinFeature.STAR_LEADS_WITH_KEYS)) {
        JoinedColumns.keysFirst(columns, input.mergedKeys);
      }
      if (columns.equals(own) && star.renamed().isEmpty()) {
        items.add(symbolic(input.range, true));
        return;
      }
    }
    addChanged(columns, items);
  }

  private void addChanged(List<Item> columns, List<SelectItem> items) {
    for (Item column : columns) {
      if (star.except().stream().noneMatch(path -> names(path, column))) {
        items.add(changed(column));
      }
    }
  }

  private boolean names(Term.Path path, Item column) {
    return last(path).matches(column.column().name())
        && (!(column.expr() instanceof Expr.ColumnRef ref) || isOf(path, ref.range()));
  }

  private Item changed(Item column) {
    Name name = column.column().name();
    Item result = column;
    if (column.expr() instanceof Expr.ColumnRef ref) {
      result = new Item(new Expr.ColumnRef(ref.range(), ref.column(), at), column.name());
    }
    for (SelectSyntax.Item item : star.replace()) {
      result = newName(item).matches(name) ? new Item(terms.bind(item.term()), name) : result;
    }
    for (SelectSyntax.Item item : star.renamed()) {
      result =
          names((Term.Path) item.term(), column) ? new Item(result.expr(), newName(item)) : result;
    }
    return result;
  }

  /** {@code record.*}, or a star of an input of the select around this one. */
  private void addFields(Name first, List<SelectItem> items) {
    Span nameAt = star.qualifier().get(0).at();
    boolean outer = false;
    for (Scope select = scope.surroundings.outer();
        select != null;
        select = select.surroundings.outer()) {
      outer |= select.input(first) != null;
    }
    boolean isRecord =
        binding.reads(SyntaxFeature.DOTTED_FIELDS)
            && (star.qualifier().size() > 1
                || terms.columns.isKnown(first, nameAt)
                || (!scope.open(0).isEmpty() && !NameErrors.looksLikeInput(scope, first)));
    if (!outer && !isRecord && !scope.lenient) {
      throw NameErrors.noInput(scope, first, nameAt);
    }
    Term.Path path = new Term.Path(star.qualifier(), at);
    SqlType type = outer || scope.lenient ? SqlType.UNKNOWN : terms.bind(path).type();
    if (type.fields().isEmpty() || type.kind() != SqlType.Kind.STRUCT) {
      items.add(
          new Item(
              new Verbatim(star.text(), "a star over a record whose fields are not known", at),
              null));
      return;
    }
    List<Item> fields = new ArrayList<>();
    for (Column field : type.fields()) {
      List<Word> parts = new ArrayList<>(star.qualifier());
      parts.add(new Word(field.name().text(), true, at));
      fields.add(new Item(terms.bind(new Term.Path(parts, at)), field.name()));
    }
    addChanged(fields, items);
  }
}
