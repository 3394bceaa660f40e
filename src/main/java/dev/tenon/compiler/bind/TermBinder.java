package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.read.Conversions;
import dev.tenon.compiler.function.read.Intervals;
import dev.tenon.compiler.function.read.Operators;
import dev.tenon.compiler.function.read.Paraphrases;
import dev.tenon.compiler.function.read.SourceCall;
import dev.tenon.compiler.function.read.Subscripts;
import dev.tenon.compiler.function.text.CollationFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.compiler.syntax.QuerySyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Binds the expressions of one select. */
final class TermBinder {
  /** Words that call a function with no brackets, in every dialect that has them. */
  private static final Set<String> CLOCKS =
      Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

  /** Words that do so in some dialects, and name a column in others. */
  private static final Set<String> SESSION_VALUES =
      Set.of(
          "current_user",
          "session_user",
          "current_role",
          "current_schema",
          "current_catalog",
          "current_datetime",
          "sysdate",
          "systimestamp",
          "utc_date",
          "utc_time",
          "utc_timestamp");

  private static final Set<String> DIVISIONS = Set.of("/", "//", "%", "div");

  private static final int SHORTEST_CALLING_WORD = "sysdate".length();

  final ColumnBinder columns;
  final PredicateBinder predicates;
  private final CallBinder calls;
  private final Binding binding;
  private final Scope scope;
  private final boolean hasRownum;
  private final List<Word> lambdaParameters = new ArrayList<>(0);

  TermBinder(Binding binding, Scope scope) {
    this.binding = binding;
    this.scope = scope;
    this.hasRownum = binding.reads(SyntaxFeature.ROWNUM);
    this.columns = new ColumnBinder(binding, scope);
    this.predicates = new PredicateBinder(binding, this);
    this.calls = new CallBinder(binding, scope, this);
  }

  Expr bind(Term term) {
    Expr pseudocolumn =
        scope.isHierarchy || hasRownum ? Pseudocolumn.bind(term, binding, scope, this) : null;
    if (pseudocolumn != null) {
      return pseudocolumn;
    }
    if (term instanceof Term.Path path) {
      return path(path);
    }
    if (term instanceof Term.Predicate predicate) {
      return predicates.bind(predicate);
    }
    if (term instanceof Term.Constant constant) {
      boolean isNull =
          constant.kind() == Term.ConstantKind.STRING
              && constant.value().isEmpty()
              && binding.reads(TextFeature.EMPTY_IS_NULL);
      return isNull
          ? new Expr.Literal(null, SqlType.NULL, constant.at())
          : LiteralBinder.bind(constant);
    }
    if (term instanceof Term.Call call) {
      return calls.bind(call);
    }
    if (term instanceof Term.Operation operation) {
      List<Expr> args =
          DIVISIONS.contains(operation.name())
              ? unquoted(bind(operation.args()))
              : bind(operation.args());
      return CallResolver.read(
          binding.dialect, new SourceCall(operation.name(), operation.notation(), args, term.at()));
    }
    if (term instanceof Term.Arithmetic sum) {
      return Operators.read(binding.dialect, sum.op(), unquoted(bind(sum.args())), term.at());
    }
    return rarer(term);
  }

  private Expr rarer(Term term) {
    if (term instanceof Term.Case choice) {
      return choice(choice);
    }
    if (term instanceof Term.Cast cast) {
      return CallResolver.readCast(
          binding.dialect, bind(cast.arg()), cast.type(), cast.orNull(), cast.at());
    }
    if (term instanceof Term.Collate collate) {
      return collated(collate);
    }
    if (term instanceof Term.Convert convert) {
      return Conversions.inStyle(
          binding.dialect,
          bind(convert.arg()),
          convert.type(),
          convert.style(),
          convert.orNull(),
          term.at());
    }
    if (term instanceof Term.Variable variable) {
      return Variables.bind(variable, binding);
    }
    if (term instanceof Term.Keep keep) {
      return SelectForms.keep(keep, binding, scope, this);
    }
    if (term instanceof Term.OuterMark mark) {
      if (binding.isSpec || scope.clause != Clause.WHERE) {
        throw Binding.invalid(
            "(+) belongs in the WHERE of a select; remove it, and state the join's type",
            term.at());
      }
      return Pseudocolumn.OUTER_MARK.in(
          scope, List.of(bind(mark.column())), Expr.Modifiers.NONE, term.at());
    }
    if (term instanceof Term.Typed typed) {
      return LiteralBinder.bind(typed, binding.dialect);
    }
    if (term instanceof Term.Interval interval) {
      return Intervals.read(
          binding.dialect,
          bind(interval.amount()),
          interval.bracketed(),
          interval.unit(),
          term.at());
    }
    if (term instanceof Term.Keyword keyword) {
      return new Expr.Identifier(Name.plain(keyword.word()), term.at());
    }
    if (term instanceof Term.Field field) {
      return columns.field(bind(field.record()), field.name(), term.at());
    }
    if (term instanceof Term.Index index) {
      return Subscripts.index(
          binding.dialect, bind(index.value()), index.subscript(), bind(index.index()), term.at());
    }
    if (term instanceof Term.JsonPath path) {
      return Subscripts.jsonPath(binding.dialect, bind(path.value()), path.path(), term.at());
    }
    if (term instanceof Term.Quantified quantified) {
      return predicates.bind(quantified);
    }
    if (term instanceof Term.Subquery subquery) {
      Query query = query(subquery.query());
      var known = query.columns();
      SqlType type =
          known.known().size() == 1 && !known.isOpen()
              ? known.known().get(0).type()
              : SqlType.UNKNOWN;
      return new Expr.Subquery(Expr.SubqueryKind.SCALAR, null, query, type, term.at());
    }
    if (term instanceof Term.Exists exists) {
      Query query = query(exists.query());
      return new Expr.Subquery(Expr.SubqueryKind.EXISTS, null, query, SqlType.BOOLEAN, term.at());
    }
    if (term instanceof Term.Native form) {
      return calls.bind(form);
    }
    if (term instanceof Term.Row row) {
      return calls.bind(new Term.Native("a row value", row.fields(), true, row.at()));
    }
    if (term instanceof Term.Lambda lambda) {
      return lambda(lambda);
    }
    if (term instanceof Term.Macro macro) {
      return Verbatim.macro(macro.sql(), macro.role(), macro.at());
    }
    if (term instanceof Term.MacroCast cast) {
      return Forms.cast(bind(cast.arg()), cast.type(), binding.dialect, cast.at());
    }
    if (term instanceof Term.Supplied supplied) {
      return Forms.unread("a value that is filled in later", term.at())
          .standingFor(supplied.value());
    }
    if (term instanceof Term.Kept kept) {
      return new Verbatim(kept.text(), kept.cause().why(), kept.cause().at());
    }
    throw new TenonException(
        ErrorCode.SYNTAX, "a star is not a value; name a column, or remove it", term.at());
  }

  private Expr collated(Term.Collate collate) {
    var form = new Term.Native("COLLATE", List.of(collate.value()), false, collate.at());
    boolean isExact =
        binding
            .dialect
            .text()
            .codePointCollations()
            .contains(collate.collation().toLowerCase(Locale.ROOT));
    Builtin mark =
        isExact
            ? TextFunction.IN_CODE_POINT_ORDER
            : binding.reads(TextFeature.COLLATION_SUFFIXES)
                ? CollationFunction.named(collate.collation())
                : null;
    if (mark == null) {
      return calls.bind(form);
    }
    Expr.Call call = mark.call(bind(collate.value()));
    return new Expr.Call(
        call.function(),
        null,
        call.args(),
        call.modifiers(),
        call.type(),
        new Origin(binding.dialect, form.template()),
        collate.at());
  }

  /** A number in quotes is that number in arithmetic, unless a paraphrase says what it is. */
  private List<Expr> unquoted(List<Expr> operands) {
    if (binding.isSpec || operands.size() != 2) {
      return operands;
    }
    SqlType left = operands.get(0).type();
    SqlType right = operands.get(1).type();
    boolean mayJoinText =
        !left.isNumber()
            && !right.isNumber()
            && Paraphrases.of(binding.dialect).lists(Operator.PLUS.symbol());
    if (mayJoinText || left.isTemporal() || right.isTemporal()) {
      return operands;
    }
    boolean asFloat =
        binding.dialect.values().quotedNumbers() == ValueRules.QuotedNumbers.FLOAT_IN_ARITHMETIC;
    return Rewriter.map(
        operands,
        operand -> {
          Expr.Literal number = LiteralBinder.numberIn(operand, SqlType.DECIMAL);
          return number == null
              ? operand
              : asFloat ? LiteralBinder.number(number.value() + "e0", number.at()) : number;
        });
  }

  List<Expr> bind(List<Term> terms) {
    List<Expr> exprs = new ArrayList<>(terms.size());
    for (int i = 0; i < terms.size(); i++) {
      exprs.add(bind(terms.get(i)));
    }
    return exprs;
  }

  /** A term whose value is tested. A number holds where it is not zero. */
  Expr condition(Term term) {
    Expr expr = bind(term);
    SqlType type = expr.type();
    if (type.isNumber()) {
      return Comparisons.compare(Operator.NE, expr, Exprs.integer(0), term.at());
    }
    if (type.isText() || type.isTemporal()) {
      String problem = Comparisons.describe(expr) + " is " + type + ", not true or false";
      if (binding.isSpec) {
        throw new TenonException(
            ErrorCode.TYPE_MISMATCH, problem + "; compare it with a value", term.at());
      }
      var form =
          new Term.Native("a condition in which " + problem, List.of(term), false, term.at());
      return Forms.of(form, List.of(expr), null, SqlType.BOOLEAN);
    }
    return expr;
  }

  Query query(QuerySyntax query) {
    return new QueryBinder(binding, scope.surroundings.inside(scope, false)).whole(query);
  }

  private Expr path(Term.Path path) {
    Word first = path.parts().get(0);
    for (int i = 0; i < lambdaParameters.size(); i++) {
      if (lambdaParameters.get(i).text().equalsIgnoreCase(first.text())) {
        return Forms.unread("a lambda", path.at());
      }
    }
    if (path.parts().size() == 1
        && !first.quoted()
        && first.text().length() >= SHORTEST_CALLING_WORD) {
      String word = first.text().toLowerCase(Locale.ROOT);
      if (CLOCKS.contains(word)
          || word.startsWith("@@")
          || (SESSION_VALUES.contains(word) && Paraphrases.of(binding.dialect).lists(word))) {
        return CallResolver.read(
            binding.dialect, new SourceCall(word, Notation.NILADIC, List.of(), path.at()));
      }
      if (SESSION_VALUES.contains(word) && !columns.isKnown(Name.plain(word), path.at())) {
        return Forms.unread(word.toUpperCase(Locale.ROOT), path.at());
      }
    }
    return columns.bind(path);
  }

  private Expr lambda(Term.Lambda lambda) {
    int outer = lambdaParameters.size();
    lambdaParameters.addAll(lambda.parameters());
    try {
      return calls.bind(new Term.Native("a lambda", List.of(lambda.body()), true, lambda.at()));
    } finally {
      lambdaParameters.subList(outer, lambdaParameters.size()).clear();
    }
  }

  private Expr choice(Term.Case choice) {
    Term operandTerm = choice.operand();
    long repeatedBefore = binding.repeated;
    Expr operand = operandTerm == null ? null : bind(operandTerm);
    List<Term> parts = choice.branches();
    if (operand != null && operandTerm != null && parts.size() > 2) {
      if (!(operandTerm instanceof Term.Path) && Walks.any(operand, TermBinder::isVolatile)) {
        return volatileChoice(choice, operandTerm, operand);
      }
      long length = operandTerm.at().length() + binding.repeated - repeatedBefore;
      binding.repeat(length * (parts.size() / 2 - 1), choice.at());
    }
    List<Expr> tests = new ArrayList<>(parts.size() / 2);
    List<Expr> results = new ArrayList<>(parts.size() / 2 + 1);
    for (int i = 0; i < parts.size(); i += 2) {
      Term when = parts.get(i);
      Expr test =
          operand == null
              ? condition(when)
              : predicates.compare(Operator.EQ, operand, bind(when), when.at());
      tests.add(test);
      results.add(bind(parts.get(i + 1)));
    }
    if (choice.otherwise() != null) {
      results.add(bind(choice.otherwise()));
    }
    return choice(
        tests, Comparisons.alike(Conversions.alike(binding.dialect, results)), choice.at());
  }

  /** A CASE whose last result, if it has no test, is the ELSE. */
  private static Expr choice(List<Expr> tests, List<Expr> results, Span at) {
    List<Expr.When> branches = new ArrayList<>(tests.size());
    SqlType type = SqlType.NULL;
    for (int i = 0; i < results.size(); i++) {
      type = type.commonWith(results.get(i).type());
      if (i < tests.size()) {
        branches.add(new Expr.When(tests.get(i), results.get(i)));
      }
    }
    Expr otherwise = results.size() > tests.size() ? results.get(tests.size()) : null;
    return new Expr.Case(branches, otherwise, type, at);
  }

  /** Whether a second copy of the call could give another value for the same row. */
  static boolean isVolatile(Expr expr) {
    return expr instanceof Expr.Call call
        && !call.isStable()
        && !call.isAggregate()
        && call.modifiers().over() == null;
  }

  private Expr volatileChoice(Term.Case choice, Term operandTerm, Expr operand) {
    List<Term> holes = new ArrayList<>(choice.branches());
    if (choice.otherwise() != null) {
      holes.add(choice.otherwise());
    }
    List<Expr> args = bind(holes);
    holes.add(0, operandTerm);
    args.add(0, operand);
    var form =
        new Term.Native("a CASE on a value that changes with each call", holes, true, choice.at());
    return Forms.of(form, args, null, SqlType.UNKNOWN);
  }
}
