package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.bind.OutputAliases.Alias;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.function.read.Subscripts;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what a name in an expression refers to. Where that takes a schema, it does not guess. */
final class ColumnBinder {
  /** Where an alias of the select list stands among the things that a name may be. */
  private enum AliasRank {
    NONE,
    AFTER_COLUMNS,
    FIRST
  }

  private final Binding binding;
  private final Scope scope;

  ColumnBinder(Binding binding, Scope scope) {
    this.binding = binding;
    this.scope = scope;
  }

  Expr bind(Term.Path path) {
    List<Word> parts = path.parts();
    Name first = binding.name(parts.get(0));
    if (parts.size() == 1) {
      if (binding.reads(SyntaxFeature.UNKNOWN_NAMES_ARE_STRINGS)
          && parts.get(0).isInDoubleQuotes()
          && !hasOpenInput()
          && !scope.lenient
          && !isKnown(first, path.at())) {
        return new Expr.Literal(first.text(), SqlType.VARCHAR, path.at());
      }
      return mentioned(unqualified(first, path.at()), first, false);
    }
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      FromItem input = select.input(first);
      if (input != null && input.visible) {
        return fields(column(select, input, path, 1), path, 2);
      }
      for (Item key : select.keysByAlias.getOrDefault(first.key(), List.of())) {
        if (key.column().name().matches(binding.name(parts.get(1)))) {
          select.reads++;
          return fields(key.expr(), path, 2);
        }
      }
    }
    return beyondAliases(first, path);
  }

  /** A dotted name that starts with a record, or with a table's schema. */
  private Expr beyondAliases(Name first, Term.Path path) {
    List<Word> parts = path.parts();
    boolean dotted = binding.reads(SyntaxFeature.DOTTED_FIELDS);
    if (!dotted || !isKnown(first, path.at())) {
      for (Scope select = scope; select != null; select = select.surroundings.outer()) {
        for (int length = 2; length < parts.size() && length <= 3; length++) {
          FromItem input = byPath(select, binding.names(parts.subList(0, length)));
          if (input != null) {
            return fields(column(select, input, path, length), path, length + 1);
          }
        }
      }
      if (scope.lenient || first.isTemplate() || scope.input(Name.plain("")) != null) {
        return Forms.unread("a column of a table that Jinja names", path.at());
      }
      if (!dotted || !hasOpenInput() || NameErrors.looksLikeInput(scope, first)) {
        throw NameErrors.noInput(scope, first, parts.get(0).at());
      }
    }
    return fields(unqualified(first, parts.get(0).at()), path, 1);
  }

  /** The input, with no alias of its own, whose table has that name. */
  static @Nullable FromItem byPath(Scope select, List<Name> path) {
    for (FromItem input : select.inputs()) {
      int shared =
          input.visible && !input.hasOwnAlias ? Math.min(path.size(), input.path.size()) : 0;
      boolean same = shared > 0;
      for (int i = 1; i <= shared; i++) {
        same &= path.get(path.size() - i).matches(input.path.get(input.path.size() - i));
      }
      if (same) {
        return input;
      }
    }
    return null;
  }

  /** Whether the name is certainly a column or an alias. */
  boolean isKnown(Name name, Span at) {
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      if (select.owner(name, 0, select.size(), at) != null) {
        return true;
      }
    }
    return scope.aliases.find(name) != null && rank(name) != AliasRank.NONE;
  }

  private boolean hasOpenInput() {
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      if (!select.open(0).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private Expr column(Scope select, FromItem input, Term.Path path, int place) {
    Word word = path.parts().get(place);
    Name name = binding.name(word);
    Span at = path.upTo(place);
    select.noteRead(input);
    select.aliases.noteColumn(name);
    Column column = input.isValueTable ? null : binding.find(input.range.columns(), name);
    if (column != null) {
      return mentioned(new ColumnRef(input.range, column, at), name, true);
    }
    if (!input.isOpen() && !select.lenient && !name.isTemplate()) {
      throw NameErrors.noColumn(name, List.of(input.range), List.of(), word.at());
    }
    return mentioned(unknownColumn(input, name, at), name, true);
  }

  private Expr mentioned(Expr value, Name name, boolean qualified) {
    return (binding.isSpec || binding.isBranch) && value instanceof ColumnRef ref
        ? new ColumnRef(ref.range(), ref.column(), new Expr.Mention(name, qualified), ref.at())
        : value;
  }

  private Expr unknownColumn(FromItem input, Name name, Span at) {
    if (input.isValueTable) {
      Expr element = new ColumnRef(input.range, input.range.columns().known().get(0), at);
      return Subscripts.field(binding.dialect, element, name, at);
    }
    return new ColumnRef(input.range, new Column(name, SqlType.UNKNOWN), at);
  }

  Expr fields(Expr record, Term.Path path, int from) {
    Expr value = record;
    for (int i = from; i < path.parts().size(); i++) {
      value = field(value, path.parts().get(i), path.upTo(i));
    }
    return value;
  }

  Expr field(Expr record, Word name, Span at) {
    return Subscripts.field(binding.dialect, record, new Name(name.text(), name.quoted()), at);
  }

  Expr unqualified(Name name, Span at) {
    Alias alias = scope.aliases.find(name);
    AliasRank rank = alias == null ? AliasRank.NONE : rank(name);
    if (alias != null && rank == AliasRank.FIRST) {
      return inline(alias, name, at);
    }
    scope.aliases.noteColumn(name);
    if (alias != null && isUnranked(alias, name, at)) {
      return alias.hasNamesake() && isColumn(alias.expr())
          ? alias.expr()
          : binding.keep(name + ", which is both an alias and a column here", at);
    }
    Expr known = known(scope, name, scope.first, at);
    if (known != null) {
      return known;
    }
    List<Range> open = scope.open(scope.first);
    if (alias != null && rank == AliasRank.AFTER_COLUMNS) {
      if (open.isEmpty() || (alias.hasNamesake() && isColumn(alias.expr()))) {
        return inline(alias, name, at);
      }
      if (!alias.hasNamesake()) {
        return loose(name, open, true, at);
      }
    }
    return unplaced(name, open, at);
  }

  private boolean isUnranked(Alias alias, Name name, Span at) {
    return scope.clause == Clause.ORDER
        && scope.openAggregates == 0
        && binding.reads(NameFeature.ALIASES_UNRANKED_IN_ORDER)
        && (alias.hasNamesake() || scope.owner(name, 0, scope.size(), at) != null);
  }

  private static boolean isColumn(Expr expr) {
    return expr instanceof ColumnRef || expr instanceof LooseColumn;
  }

  /** The column that is known to have that name among the select's inputs from {@code start} on. */
  private @Nullable Expr known(Scope select, Name name, int start, Span at) {
    Scope.Owner owner = select.owner(name, start, select.size(), at);
    if (owner == null) {
      return null;
    }
    select.noteRead(owner.first());
    return select.mergedUnknown ? loose(name, select.visible(), false, at) : value(owner, name, at);
  }

  Expr value(Scope.Owner owner, Name name, Span at) {
    Expr merged = owner.merged();
    if (merged instanceof ColumnRef ref) {
      return new ColumnRef(ref.range(), ref.column(), at);
    }
    if (merged instanceof Expr.Operation keys) {
      return new Expr.Operation(keys.op(), keys.args(), keys.type(), at);
    }
    if (merged != null) {
      return merged;
    }
    Range range = owner.first().range;
    return new ColumnRef(range, Objects.requireNonNull(binding.find(range.columns(), name)), at);
  }

  /** A name that no input of this select is known to have. */
  private Expr unplaced(Name name, List<Range> own, Span at) {
    List<Range> owners = own;
    Scope home = scope;
    for (Scope inner = scope, outer; (outer = inner.surroundings.outer()) != null; inner = outer) {
      if (inner.surroundings.lastResort() && !owners.isEmpty()) {
        continue;
      }
      if (owners.isEmpty()) {
        Expr known = known(outer, name, 0, at);
        if (known != null) {
          return unshadowed(known, name);
        }
        home = outer;
        owners = outer.open(0);
        continue;
      }
      Alias alias = outer.clause == Clause.ITEM ? outer.aliases.find(name) : null;
      if (alias != null
          && !alias.hasNamesake()
          && !alias.aggregates()
          && binding.dialect.has(NameFeature.LATERAL_ALIASES)) {
        return loose(name, owners, true, at);
      }
      List<Range> more = outer.mayOwn(name);
      if (!more.isEmpty()) {
        outer.reads++;
        owners = new ArrayList<>(owners);
        owners.addAll(more);
      }
    }
    FromItem only = owners.size() == 1 ? home.input(owners.get(0).alias()) : null;
    // A name that is also an input's may stand for its whole row.
    if (only != null
        && !only.range.alias().text().isEmpty()
        && home.input(name) == null
        && !scope.lenient) {
      home.noteRead(only);
      Expr column = unknownColumn(only, name, at);
      return home == scope ? column : unshadowed(column, name);
    }
    if (owners.isEmpty()) {
      return lastResort(name, at);
    }
    home.reads++;
    return loose(name, owners, false, at);
  }

  /** An outer column cannot be qualified where a nearer input has the same alias. */
  private Expr unshadowed(Expr column, Name name) {
    if (!(column instanceof ColumnRef ref)) {
      return column;
    }
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      FromItem nearest = select.input(ref.range().alias());
      if (nearest != null) {
        return nearest.range.equals(ref.range())
            ? column
            : loose(name, List.of(ref.range()), false, ref.at());
      }
    }
    return column;
  }

  private Expr lastResort(Name name, Span at) {
    if (scope.first > 0) {
      int first = scope.first;
      scope.first = 0;
      scope.firstRead = 0;
      Expr earlier = unqualified(name, at);
      scope.first = first;
      return earlier;
    }
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      Alias alias = select == scope ? null : select.aliases.find(name);
      if (alias != null
          && binding.dialect.has(NameFeature.LATERAL_ALIASES)
          && !alias.aggregates()) {
        binding.repeat(alias.length(), at);
        return alias.expr();
      }
      if (select.lenient || name.isTemplate()) {
        return loose(name, scope.visible(), false, at);
      }
      if (select.input(name) != null && !binding.isSpec) {
        select.reads++;
        return Forms.unread("a whole row as a value", at);
      }
    }
    throw NameErrors.noColumn(scope, name, at);
  }

  private Expr loose(Name name, List<Range> owners, boolean mayBeAlias, Span at) {
    scope.looseNames++;
    return new LooseColumn(name, owners, mayBeAlias, at);
  }

  private AliasRank rank(Name name) {
    boolean inGroups = binding.reads(NameFeature.ALIASES_IN_GROUPS);
    boolean first = binding.reads(NameFeature.ALIASES_FIRST_IN_HAVING);
    boolean inAggregate = scope.openAggregates > 0;
    // A column that is not grouped could not be read here, so the alias is meant.
    boolean onlyAliasFits =
        !inAggregate
            && !binding.reads(
                scope.clause == Clause.ORDER
                    ? NameFeature.UNGROUPED_IN_ORDER
                    : NameFeature.UNGROUPED_IN_HAVING)
            && !scope.aliases.isGrouped(name)
            && (scope.aggregates > 0 || scope.aliases.hasGroups());
    return switch (scope.clause) {
      case FROM, ON -> AliasRank.NONE;
      case ITEM -> rank(binding.dialect.has(NameFeature.LATERAL_ALIASES), false);
      case WHERE -> rank(binding.reads(NameFeature.ALIASES_IN_WHERE), false);
      case GROUP ->
          rank(
              inGroups,
              scope.wholeKey
                  && binding.reads(NameFeature.ALIASES_FIRST_IN_GROUP)
                  && !isAggregate(name));
      case HAVING -> rank(inGroups, (first && !inAggregate) || onlyAliasFits);
      case QUALIFY -> rank(true, !inAggregate && (first || onlyAliasFits));
      case ORDER ->
          rank(
              true,
              !inAggregate && (binding.reads(NameFeature.ALIASES_FIRST_IN_ORDER) || onlyAliasFits));
    };
  }

  private static AliasRank rank(boolean visible, boolean first) {
    return !visible ? AliasRank.NONE : first ? AliasRank.FIRST : AliasRank.AFTER_COLUMNS;
  }

  private boolean isAggregate(Name name) {
    Alias alias = scope.aliases.find(name);
    return alias != null && alias.aggregates();
  }

  /** The alias's expression, unless a second copy of it could have another value. */
  private Expr inline(Alias alias, Name name, Span at) {
    if (alias.aggregates()) {
      if (!scope.clause.takesAggregates()) {
        throw Binding.invalid(
            name + " is an aggregate, which " + scope.clause + " cannot read; use HAVING", at);
      }
      scope.aggregates++;
    }
    if (alias.expr() instanceof Verbatim) {
      return loose(name, scope.visible(), true, at);
    }
    if (!scope.wholeKey && !isColumn(alias.expr()) && Walks.any(alias.expr(), this::cannotRepeat)) {
      return binding.keep("the alias " + name + ", whose value cannot be worked out twice", at);
    }
    if (scope.clause != Clause.ITEM
        && scope.clause.takesAggregates()
        && Walks.any(alias.expr(), this::isCaptured)) {
      return binding.keep(
          "the alias " + name + ", over a column that has no qualifier or schema", at);
    }
    binding.repeat(alias.length(), at);
    return alias.expr();
  }

  /** Whether a column that has to go without a qualifier could be read as an alias here. */
  private boolean isCaptured(Expr expr) {
    if (!(expr instanceof LooseColumn column) || column.mayBeAlias()) {
      return false;
    }
    Alias namesake = scope.aliases.find(column.name());
    return namesake != null
        && !(namesake.expr() instanceof LooseColumn same && same.name().matches(column.name()));
  }

  private boolean cannotRepeat(Expr expr) {
    if (expr instanceof Expr.Call call && call.modifiers().over() != null) {
      return scope.openWindows > 0 || !scope.clause.takesWindows();
    }
    return TermBinder.isVolatile(expr);
  }
}
