package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.FunctionRegistry;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.compiler.syntax.SqlSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The value of a paraphrase: standard SQL whose calls are the registry's functions under their own
 * names, as in {@code date_add.month({0}, 12 * {1})}, and those of {@link ParaphraseStep}. A call
 * such as {@code own.substr({0}, {1})} is the dialect's own, as it would be read without its
 * paraphrase.
 */
final class ParaphraseBody {
  private static final Pattern HOLE = Pattern.compile("\\{(\\d)}");
  private static final String REST = "_rest";
  private static final String OWN = "own.";
  private static final String ANY_UNIT = ".unit";
  private static final int MOST_NODES = 200_000;
  private static final Map<String, String> OPERATORS =
      Map.of("/", "divide", "%", "mod", "||", "concat");

  private final Fragment text;
  private final int holes;
  private final boolean hasUnit;
  private final @Nullable Term term;
  private final List<Builtin> functions = new ArrayList<>();
  private final List<Builtin> byUnit = new ArrayList<>();

  ParaphraseBody(Fragment text, int holes, boolean hasUnit) {
    this.text = text;
    this.holes = holes;
    this.hasUnit = hasUnit;
    String sql = HOLE.matcher(text.text()).replaceAll("_$1").replace(Spelling.MORE, REST);
    term =
        sql.isEmpty()
            ? null
            : SqlSyntax.expression(new Fragment(sql, text.at()), DialectModel.standard());
    if (term != null) {
      check(term);
    }
  }

  private void check(Term part) {
    String name = functionOf(part);
    if (name != null && ParaphraseStep.named(name) == null && !name.startsWith(OWN)) {
      Builtin function =
          FunctionRegistry.parse(Strings.CS.removeEnd(name, ANY_UNIT), text).function();
      functions.add(function);
      if (name.endsWith(ANY_UNIT)) {
        byUnit.add(function);
      }
      boolean lacksUnit =
          name.endsWith(ANY_UNIT)
              ? !hasUnit
              : function.definition().takes(DatePart.DAY) && !name.contains(".");
      if (lacksUnit || !function.definition().takes(operands(part).size())) {
        throw DialectFunctions.invalid(
            name + " does not take these arguments, or lacks its unit", text);
      }
    } else if (part instanceof Term.Path path
        && !path.text().equals(REST)
        && (hole(path) < 0 || hole(path) >= holes)) {
      throw DialectFunctions.invalid(
          "this paraphrase has " + holes + " holes, numbered from {0}", text);
    }
    operands(part).forEach(this::check);
  }

  private static int hole(Term.Path path) {
    return path.text().matches("_\\d") ? path.text().charAt(1) - '0' : -1;
  }

  private static @Nullable String functionOf(Term part) {
    if (part instanceof Term.Operation operation) {
      return OPERATORS.getOrDefault(operation.name(), operation.name());
    }
    return part instanceof Term.Call call ? call.name().toLowerCase(Locale.ROOT) : null;
  }

  private List<Term> operands(Term part) {
    if (part instanceof Term.Call call) {
      return call.args();
    } else if (part instanceof Term.Operation operation) {
      return operation.args();
    } else if (part instanceof Term.Arithmetic sum) {
      return sum.args();
    } else if (part instanceof Term.Predicate test
        && EnumUtils.isValidEnum(Operator.class, test.test().name())) {
      return test.args();
    } else if (part instanceof Term.Cast cast) {
      return List.of(cast.arg());
    } else if (part instanceof Term.Case choice) {
      List<Term> all = new ArrayList<>(choice.branches());
      Stream.of(choice.otherwise(), choice.operand()).filter(Objects::nonNull).forEach(all::add);
      return all;
    } else if (part instanceof Term.Path
        || part instanceof Term.Constant
        || part instanceof Term.Typed) {
      return List.of();
    }
    throw DialectFunctions.invalid("a paraphrase holds only calls, operators, CASE and CAST", text);
  }

  /** Whether the entry says that the call has no translation. */
  boolean isEmpty() {
    return term == null;
  }

  boolean takes(DatePart unit) {
    return byUnit.stream().allMatch(function -> function.definition().takes(unit));
  }

  Function.Kind kind() {
    return functions.stream()
        .map(Builtin::kind)
        .max(Comparator.naturalOrder())
        .orElse(Function.Kind.SCALAR);
  }

  Function.Volatility volatility() {
    return functions.stream()
        .map(Builtin::volatility)
        .max(Comparator.naturalOrder())
        .orElse(Function.Volatility.STABLE);
  }

  /** The expression with those values in its holes. Each aggregate in it gets the clauses. */
  Expr fill(
      DialectModel source, List<Expr> values, @Nullable DatePart unit, Modifiers clauses, Span at) {
    if (term == null) {
      throw ParaphraseStep.refuse("Tenon does not know this form of it", at);
    }
    Filling filling = new Filling(source, values, unit, clauses, at);
    Expr meaning = filling.of(term);
    for (int i = 0; i < holes; i++) {
      checkRepeats(List.of(values.get(i)), filling.uses[i], at);
    }
    return meaning;
  }

  /** A call under the rules of standard SQL. A chain of concatenations is one call. */
  static Expr call(
      Builtin function, @Nullable DatePart unit, List<Expr> given, Modifiers clauses, Span at) {
    List<Expr> args =
        new ArrayList<>(
            function.definition().choosesAnArgument() ? Comparisons.alike(given) : given);
    if (function == TextFunction.CONCAT
        && args.get(0) instanceof Call chain
        && chain.is(function)) {
      args.remove(0);
      args.addAll(0, chain.args());
    }
    DialectModel standard = DialectModel.standard();
    Origin origin = new Origin(standard, Template.call(function.id(), args.size()));
    return function
        .definition()
        .refined(
            new Call(
                function,
                unit,
                args,
                clauses,
                ResultTypes.of(standard, function, unit, args),
                origin,
                at));
  }

  /** Nested repeats multiply, and a random value would be drawn anew in each place. */
  static void checkRepeats(List<Expr> values, int times, Span at) {
    long[] nodes = {0};
    Walks.visiting(
            node -> {
              if (node instanceof Call call
                  && call.function().volatility() == Function.Volatility.VOLATILE) {
                throw ParaphraseStep.refuse(
                    "it would draw a random value more than once; draw it in a subquery", at);
              }
              nodes[0] += times;
              if (nodes[0] > MOST_NODES) {
                throw new TenonException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "this call repeats its arguments, and nested so deep they pass 200,000 terms; calculate the inner calls in a subquery",
                    at);
              }
            })
        .exprs(times > 1 ? values : List.of());
  }

  /** One use of the body. */
  private final class Filling {
    private final DialectModel source;
    private final List<Expr> values;
    private final @Nullable DatePart unit;
    private final Modifiers clauses;
    private final Span at;
    private final int[] uses;

    Filling(
        DialectModel source,
        List<Expr> values,
        @Nullable DatePart unit,
        Modifiers clauses,
        Span at) {
      this.source = source;
      this.values = values;
      this.unit = unit;
      this.clauses = clauses;
      this.at = at;
      this.uses = new int[holes];
    }

    Expr of(Term part) {
      if (part instanceof Term.Path path) {
        uses[hole(path)]++;
        return values.get(hole(path));
      }
      if (part instanceof Term.Constant || part instanceof Term.Typed) {
        return constant(part);
      }
      List<Expr> args = new ArrayList<>();
      for (Term operand : operands(part)) {
        boolean isRest = operand instanceof Term.Path && operand.text().equals(REST);
        args.addAll(isRest ? values.subList(holes, values.size()) : List.of(of(operand)));
      }
      if (part instanceof Term.Arithmetic sum) {
        args.replaceAll(arg -> Conversions.meant(source, arg, Parameter.NUMBER));
        return Operators.read(DialectModel.standard(), sum.op(), args, at);
      }
      if (part instanceof Term.Predicate test) {
        Operator op = Operator.valueOf(test.test().name());
        return op.isComparison()
            ? Comparisons.compare(op, args.get(0), args.get(1), at)
            : new Expr.Operation(op, args, SqlType.BOOLEAN, at);
      }
      if (part instanceof Term.Cast cast) {
        return new Expr.Cast(
            args.get(0), TypeNames.parseLenient(cast.type()), cast.orNull(), false, "", at);
      }
      return part instanceof Term.Case choice
          ? choice(choice, args)
          : call(Objects.requireNonNull(functionOf(part)), args);
    }

    private Expr constant(Term part) {
      if (part instanceof Term.Typed typed) {
        return new Expr.Literal(
            ((Term.Constant) typed.value()).value(), TypeNames.parseLenient(typed.type()), at);
      }
      Term.Constant constant = (Term.Constant) part;
      return switch (constant.kind()) {
        case NUMBER -> ParaphraseStep.number(new BigDecimal(constant.value()));
        case TRUE -> Exprs.TRUE;
        case FALSE -> Exprs.FALSE;
        case NULL -> Exprs.nullOf(SqlType.NULL);
        case STRING, BYTES -> new Expr.Literal(constant.value(), SqlType.VARCHAR, at);
      };
    }

    private Expr choice(Term.Case choice, List<Expr> args) {
      int tested = choice.branches().size();
      List<Expr> parts =
          new ArrayList<>(args.subList(0, tested + (choice.otherwise() == null ? 0 : 1)));
      for (int i = 0; choice.operand() != null && i < tested; i += 2) {
        parts.set(i, Comparisons.compare(Operator.EQ, of(choice.operand()), parts.get(i), at));
      }
      return ParaphraseStep.choice(parts, at);
    }

    private Expr call(String name, List<Expr> args) {
      if (name.startsWith(OWN)) {
        Expr own =
            CallResolver.spelled(
                source, new SourceCall(name.substring(OWN.length()), Notation.CALL, args, at));
        return Paraphrase.expanding(null).expr(own);
      }
      ParaphraseStep step = ParaphraseStep.named(name);
      if (step != null) {
        return step.apply(source, args, at);
      }
      FunctionRegistry.Reference named =
          FunctionRegistry.parse(Strings.CS.removeEnd(name, ANY_UNIT), text);
      Builtin function = named.function();
      DatePart part = name.endsWith(ANY_UNIT) ? unit : (DatePart) named.variant();
      for (int i = 0; i < args.size(); i++) {
        args.set(i, Conversions.meant(source, args.get(i), function.parameter(i)));
      }
      return ParaphraseBody.call(
          function,
          part,
          args,
          function.kind() == Function.Kind.SCALAR ? Modifiers.NONE : clauses,
          at);
    }
  }
}
