package dev.tenon.compiler.files;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Calls in which an argument is a cell of a data file: which get its text, and which its value. */
final class StoredTextCalls {
  /** Functions of text alone, where a code that looks like a number is still a code. */
  private static final Pattern ALL_TEXT =
      Pattern.compile(
          "concat.*|replace|translate|i?like.*|[lr]?trim.*|(upper|lower).*|(starts|ends)_with"
              + "|contains|strpos|string_agg.*|to_text|levenshtein|jaro.*");

  /** Functions whose first argument is text. */
  private static final Pattern FIRST_TEXT =
      Pattern.compile(
          "substr.*|(left|right).*|.*length|[lr]pad|split.*|regexp.*|rlike|reverse|repeat|initcap|md5"
              + "|sha.*|ascii|(try_)?(strptime|parse_.*)");

  private static final Pattern OF_NUMBERS =
      Pattern.compile("sum|avg|round.*|abs|floor|ceil.*|.*divide.*");

  private StoredTextCalls() {}

  /** Whether this is {@code ignore_case} or {@code ignore_blanks}. */
  static boolean tidies(Expr expr) {
    return expr instanceof Call call
        && (call.is(TextFunction.IGNORE_CASE) || call.is(TextFunction.IGNORE_BLANKS));
  }

  static Expr of(Call call, List<StoredTextCell> operands) {
    String name = call.function().id().toLowerCase(Locale.ROOT);
    List<Expr> args = new ArrayList<>();
    boolean onGlobe = false;
    boolean hasShape = false;
    for (StoredTextCell operand : operands) {
      onGlobe |= operand.type().kind() == Kind.GEOGRAPHY;
      hasShape |= operand.isStored() && operand.type().isSpatial();
      args.add(argument(call, name, args.size(), operand));
    }
    if (!hasShape || !call.isKnown() || !name.startsWith("st_")) {
      return call.withArgs(args);
    }
    if (onGlobe && !name.equals("st_dwithin")) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "on files, GEOGRAPHY works only with ST_DWithin between points; mark the columns as"
              + " GEOMETRY to take longitude and latitude as flat",
          call.at());
    }
    return StoredTextShapes.test(name, args, onGlobe);
  }

  private static Expr argument(Call call, String name, int place, StoredTextCell operand) {
    if (!operand.isStored()) {
      return operand.text();
    }
    SqlType type = operand.type();
    boolean nested = type.kind() == Kind.STRUCT || type.kind() == Kind.ARRAY;
    if (name.equals("count")) {
      return call.modifiers().distinct() ? operand.identity() : operand.text();
    }
    if (call.isKnown() && name.startsWith("st_") && place < 2 && !type.isSpatial()) {
      SqlType shape = SqlType.of(Kind.GEOMETRY);
      return Expr.Spelled.of(Template.UNCHANGED, shape, operand.text());
    }
    if (!nested
        && (ALL_TEXT.matcher(name).matches()
            || (place == 0 && FIRST_TEXT.matcher(name).matches()))) {
      return operand.text();
    }
    // A record that is built from columns shows their dates as they were written.
    if (call.type().kind() == Kind.STRUCT && type.isTemporal() && !operand.form().reversible()) {
      return operand.text();
    }
    return OF_NUMBERS.matcher(name).matches() ? operand.number() : operand.value();
  }
}
