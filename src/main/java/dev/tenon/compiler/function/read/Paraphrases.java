package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The {@code paraphrases} of one dialect's file. The first entry that fits a call is taken. */
public final class Paraphrases {
  private final DialectModel source;
  private final Map<String, List<ParaphrasePattern>> byName = new HashMap<>();
  private final Map<String, String> units = new HashMap<>();

  /**
   * An entry that fits a call, as the function of that call.
   *
   * @param places for each hole, the place of its value among the call's arguments
   */
  record Match(ParaphrasePattern pattern, @Nullable DatePart unit, List<Integer> places)
      implements Paraphrase {
    @Override
    public String id() {
      return pattern.name();
    }

    @Override
    public Kind kind() {
      return pattern.body().kind();
    }

    @Override
    public Volatility volatility() {
      return pattern.body().volatility();
    }

    @Override
    public Expr meaning(Call call) {
      List<Expr> holes = places.stream().map(call::arg).toList();
      try {
        pattern.requireTypes(holes, call.at());
      } catch (TenonException needsType) {
        throw operator() == null ? needsType : needsType.fixedBy(Setting.ASSUME_TYPES.any());
      }
      return fill(call, holes);
    }

    /** Beside text, an operand of unknown type is text, and beside another it is a number. */
    @Override
    public Expr usualMeaning(Call call) {
      Operator op = operator();
      List<SqlType> types = call.args().stream().map(Expr::type).toList();
      if (op != null && types.stream().allMatch(SqlType::isUnknown)) {
        return new Expr.Operation(op, call.args(), SqlType.UNKNOWN, call.at());
      }
      if (op == Operator.PLUS
          && types.stream().allMatch(type -> type.isText() || type.isUnknown())) {
        return ParaphraseBody.call(
            TextFunction.CONCAT, null, call.args(), Modifiers.NONE, call.at());
      }
      // An operand that was itself assumed may have a type by now.
      DialectModel source = Objects.requireNonNull(call.origin()).dialect();
      return op == null
          ? meaning(call)
          : Paraphrase.expanding(null).expr(Operators.read(source, op, call.args(), call.at()));
    }

    private @Nullable Operator operator() {
      return Stream.of(Operator.PLUS, Operator.MINUS, Operator.TIMES)
          .filter(op -> op.symbol().equals(id()))
          .findFirst()
          .orElse(null);
    }

    private Expr fill(Call call, List<Expr> holes) {
      DialectModel source = Objects.requireNonNull(call.origin()).dialect();
      return pattern.body().fill(source, holes, unit, call.modifiers(), call.at());
    }
  }

  private Paraphrases(DialectModel source) {
    this.source = source;
    source
        .entries(Section.PARAPHRASES)
        .forEach(
            (key, body) -> {
              ParaphrasePattern pattern = new ParaphrasePattern(key, body);
              byName.computeIfAbsent(pattern.name(), unused -> new ArrayList<>()).add(pattern);
            });
    source
        .entries(Section.UNIT_SYNONYMS)
        .forEach(
            (unit, words) -> {
              for (String word : StringUtils.split(words.text())) {
                units.put(word, unit);
              }
            });
  }

  public static Paraphrases of(DialectModel dialect) {
    return dialect.table(Paraphrases.class, Paraphrases::new);
  }

  /** Refuses an entry that does not fit the registry. */
  public void check() {
    byName.values().forEach(patterns -> patterns.forEach(ParaphrasePattern::body));
  }

  public boolean lists(String name) {
    return byName.containsKey(name);
  }

  List<ParaphrasePattern> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** The first entry that fits the arguments, or would fit them if their types were known. */
  @Nullable Match match(String name, List<Expr> args) {
    for (ParaphrasePattern pattern : named(name)) {
      Match match = pattern.match(args, word -> units.getOrDefault(word, word));
      if (match != null) {
        return match;
      }
    }
    return null;
  }

  /** The call as a paraphrase; null if no entry fits it. */
  @Nullable Expr read(SourceCall call) {
    Match match = match(call.key(), call.args());
    if (match == null) {
      return null;
    }
    boolean takesClauses = match.kind() != Function.Kind.SCALAR;
    if (match.pattern().body().isEmpty()
        || !(takesClauses || call.modifiers().equals(Modifiers.NONE))) {
      return CallResolver.unknown(source, call);
    }
    List<Expr> values = new ArrayList<>();
    List<Integer> holes = new ArrayList<>();
    for (Expr arg : call.args()) {
      holes.add(arg instanceof Expr.Identifier ? SourceCall.IN_TEXT : values.size());
      if (!(arg instanceof Expr.Identifier)) {
        values.add(arg);
      }
    }
    Template written = call.written(call.name().toUpperCase(Locale.ROOT), holes, false);
    return call(match, values, call.modifiers(), new Origin(source, written), call.at());
  }

  /** A call with the type of its meaning, or with none if that cannot be worked out. */
  static Call call(
      Paraphrase function, List<Expr> args, Modifiers modifiers, Origin origin, Span at) {
    Call call = new Call(function, null, args, modifiers, SqlType.UNKNOWN, origin, at);
    try {
      return call.withType(function.meaning(call).type());
    } catch (TenonException refusal) {
      // It is thrown again for any target that needs the meaning.
      return call;
    }
  }
}
