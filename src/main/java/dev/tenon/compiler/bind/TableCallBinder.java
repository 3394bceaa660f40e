package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.TableFunction;
import dev.tenon.compiler.function.nested.Nested;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.syntax.FromSyntax;
import dev.tenon.compiler.syntax.FromSyntax.Alias;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a function in FROM that the registry knows. Its own dialect is given it as written. */
final class TableCallBinder {
  private static final Set<String> MAIN_ARGUMENTS = Set.of("", "input", "rowcount");

  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;

  TableCallBinder(Binding binding, Scope scope, TermBinder terms) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
  }

  /** The FROM item; null if the function or this form of it is not known. */
  @Nullable Source bind(FromSyntax.Function function) {
    Term term = function.call();
    if (term instanceof Term.Call table
        && table.name().equalsIgnoreCase("table")
        && table.args().size() == 1) {
      term = table.args().get(0);
    }
    Term.Labelled call = Term.Labelled.of(term);
    if (call == null
        || function.position() != null
        || !CallResolver.isTable(binding.dialect, call.name())) {
      return null;
    }
    List<Term> values = new ArrayList<>();
    boolean outer = false;
    for (int i = 0; i < call.args().size(); i++) {
      String label = call.labels().get(i).toLowerCase(Locale.ROOT);
      Term arg = call.args().get(i);
      if (label.equals("outer") && arg instanceof Term.Constant flag) {
        outer = flag.kind() == Term.ConstantKind.TRUE;
      } else if (MAIN_ARGUMENTS.contains(label)) {
        values.add(arg);
      } else {
        return null;
      }
    }
    Span at = function.call().at();
    List<Expr> args = terms.bind(values);
    Call known = meaning(call.name(), args, outer, at);
    Alias written = function.alias();
    List<Name> names = written == null ? List.of() : binding.names(written.columns());
    boolean counts =
        known != null && (known.is(TableFunction.SERIES) || known.is(TableFunction.DATE_SERIES));
    if (known == null || names.size() > (counts ? 1 : 0)) {
      return null;
    }
    Name own = Name.plain(call.name().toLowerCase(Locale.ROOT));
    Name alias =
        written != null && function.named()
            ? binding.name(written.name())
            : scope.input(own) == null ? own : binding.madeUpAlias(own.text());
    Range range;
    if (!counts) {
      range = new Range(alias, flattened(args.get(0)), alias.text(), List.of(), at);
    } else if (call.labels().get(0).isEmpty()) {
      Name column = binding.reads(JoinFeature.ALIAS_NAMES_ELEMENT) ? alias : own;
      Column number = new Column(names.isEmpty() ? column : names.get(0), known.type());
      range = new Range(alias, Columns.of(List.of(number)), alias.text(), List.of(), at);
    } else {
      range = new Range(alias, Columns.of(List.of()), alias.text(), List.of(Name.plain("n")), at);
    }
    scope.add(new FromItem(range));
    boolean isOuter = outer;
    Expr form =
        Forms.of(new Term.Native(call.name(), values, true, at), args, null, known.type())
            .meaning(bound -> Objects.requireNonNull(meaning(call.name(), bound, isOuter, at)));
    return new Source(range, new Relation.TableCall(form, function.lateral(), names));
  }

  /** A call of SERIES or DATE_SERIES with a constant step, or of a FLATTEN; else null. */
  private @Nullable Call meaning(String name, List<Expr> args, boolean outer, Span at) {
    Call call = CallResolver.readTable(binding.dialect, name, args, at);
    if (call == null || call.is(TableFunction.FLATTEN)) {
      return call != null && outer ? call.withFunction(TableFunction.FLATTEN_OUTER) : call;
    }
    List<Expr> bounds =
        call.is(TableFunction.BLANK_ROWS)
            ? List.of(Exprs.integer(1), call.arg(0), Exprs.integer(1))
            : call.args();
    Long step = Constants.integer(bounds.get(2));
    if (step == null || step == 0 || !bounds.stream().allMatch(arg -> arg.type().isInteger())) {
      return call.is(TableFunction.SERIES) ? DateSeries.of(call, binding.dialect) : null;
    }
    long shortOf = call.is(TableFunction.SERIES_BEFORE) ? Long.signum(step) : 0;
    return call.withFunction(TableFunction.SERIES)
        .withArgs(List.of(bounds.get(0), Constants.plus(bounds.get(1), -shortOf), bounds.get(2)));
  }

  /** The elements of split text are text on every engine, and any others are JSON. */
  private static Columns flattened(Expr input) {
    boolean ofText = input instanceof Call call && call.is(TextFunction.SPLIT);
    return Columns.of(
        List.of(
            Column.of("seq", SqlType.BIGINT),
            new Column(TableFunction.KEY, SqlType.VARCHAR),
            Column.of("path", SqlType.VARCHAR),
            new Column(TableFunction.INDEX, SqlType.BIGINT),
            new Column(TableFunction.VALUE, ofText ? SqlType.VARCHAR : Nested.JSON),
            Column.of("this", Nested.JSON)));
  }
}
