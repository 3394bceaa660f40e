package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.FromSyntax;
import dev.tenon.compiler.syntax.FromSyntax.Alias;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Binds a function in FROM. One that is not understood is kept as text. */
final class TableFunctions {
  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;

  TableFunctions(Binding binding, Scope scope, TermBinder terms) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
  }

  Source bind(FromSyntax.Function function) {
    String name = function.name().toLowerCase(Locale.ROOT);
    Span at = function.call().at();
    Source registered = new TableCallBinder(binding, scope, terms).bind(function);
    if (registered != null) {
      return registered;
    }
    if (function.call() instanceof Term.Call call
        && call.args().size() == 1
        && unnests(name, function)) {
      return unnest(call.args().get(0), name, function.alias(), function.position(), at);
    }
    Alias written = function.alias();
    List<Name> names = written == null ? List.of() : binding.names(written.columns());
    String why = "the table function " + function.name();
    boolean lateral = function.lateral() || readsInputs(function.call());
    Name own = Name.plain(function.name());
    Relation relation = new Verbatim(function.call().text(), why, at);
    if (lateral
        || !names.isEmpty()
        || function.position() != null
        || (written == null && scope.input(own) != null)) {
      relation = new Relation.Derived(binding.keep(why, at), lateral, List.of());
      own = binding.madeUpAlias(name);
    }
    List<Column> known = names.stream().map(column -> new Column(column, SqlType.UNKNOWN)).toList();
    Name alias = written == null || !function.named() ? own : binding.name(written.name());
    Range range = new Range(alias, new Columns(known, true), function.name(), List.of(), at);
    scope.add(new FromItem(range));
    return new Source(range, relation);
  }

  private boolean unnests(String name, FromSyntax.Function function) {
    int columns = function.alias() == null ? 0 : function.alias().columns().size();
    JoinRules joins = binding.dialect.joins();
    FromSyntax.Position position = function.position();
    // With no names given, the function may spread a map or a record over several columns.
    boolean named =
        columns > 0
            || binding.reads(JoinFeature.ALIAS_NAMES_ELEMENT)
            || binding.reads(JoinFeature.IMPLICIT_LATERAL);
    return (name.equals("unnest") || name.equals("explode"))
        && joins.unnest(position != null, position != null && position.fromZero()) != null
        && named
        && columns <= (position == null ? 1 : 2);
  }

  /** Its arguments may be options that look like columns, so they are bound leniently. */
  private boolean readsInputs(Term call) {
    if (scope.size() == 0) {
      return false;
    }
    int readsBefore = scope.reads;
    boolean lenient = scope.lenient;
    scope.lenient = true;
    terms.bind(call);
    scope.lenient = lenient;
    return scope.reads != readsBefore;
  }

  Source unnest(
      Term written,
      String function,
      @Nullable Alias given,
      FromSyntax.@Nullable Position counted,
      Span at) {
    Expr array = terms.bind(written);
    boolean taken =
        given != null && given.name().is(function) && scope.input(Name.plain(function)) != null;
    Name alias = given == null || taken ? madeUp(function) : binding.name(given.name());
    List<Name> names = given == null ? List.of() : binding.names(given.columns());
    Name element = binding.reads(JoinFeature.ALIAS_NAMES_ELEMENT) ? alias : Name.plain(function);
    SqlType type = array.type().element();
    List<Column> columns = new ArrayList<>(2);
    columns.add(new Column(names.isEmpty() ? element : names.get(0), type));
    Name position = counted == null ? null : names.size() > 1 ? names.get(1) : nameOf(counted);
    if (position != null) {
      columns.add(new Column(position, SqlType.BIGINT));
    }
    FromItem input =
        new FromItem(new Range(alias, Columns.of(columns), alias.text(), List.of(), at));
    input.isValueTable =
        binding.reads(JoinFeature.VALUE_TABLES)
            && (type.isUnknown() || type.kind() == SqlType.Kind.STRUCT);
    scope.add(input);
    return new Source(
        input.range, new Relation.Unnest(array, position, counted != null && counted.fromZero()));
  }

  private Name nameOf(FromSyntax.Position position) {
    return position.name() == null
        ? Name.plain(position.fromZero() ? "offset" : "ordinality")
        : binding.name(position.name());
  }

  private Name madeUp(String function) {
    Name own = Name.plain(function);
    return scope.input(own) != null || binding.reads(JoinFeature.VALUE_TABLES)
        ? binding.madeUpAlias("element")
        : own;
  }
}
