package dev.tenon.catalog;

import com.google.common.collect.Sets;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Marks a column of a data file, which the engine holds as it was written. The column's type says
 * what that text stands for; a VARCHAR column that has some numbers or dates is called mixed.
 *
 * <p>Each cell also has a plain spelling, from which a CAST gives its value on any engine: the
 * shortest decimal, ISO 8601, or NULL. Equal values have equal plain spellings.
 *
 * @param origins tell the columns whose cells it holds from all others of the session
 * @param holds the kind of its values, or in a mixed column of most of them; VARCHAR if all is text
 * @param currency the sign that its numbers have, if any
 * @param misfit a cell that makes the column mixed, as in {@code line 7 of a.csv has "Total"}; in a
 *     number column, one that is too long for a float
 * @param doubt why the cells' values cannot be known; using them is refused
 * @param notation null if the cells come from files that differ in it
 */
public record TextForm(
    Set<String> origins,
    Kind holds,
    Set<Trait> traits,
    @Nullable String currency,
    @Nullable String misfit,
    @Nullable Diagnostic doubt,
    @Nullable Notation notation) {

  /** What is true of a column's cells. */
  public enum Trait {
    /** Some are not written plainly, so the table has the column {@link #plainName} too. */
    RESPELT,
    /** Some, such as {@code #N/A}, stand for NULL. */
    NULL_WORDS,
    /** Some numbers have groups, a decimal comma, a currency sign or the like. */
    DRESSED,
    /** Equal values may differ even in their plain spellings, as under a type that a user gave. */
    UNEVEN,
    /** An exponent has eaten the digits of some ids, whose plain spellings end in {@code 0E+0}. */
    ROUNDED_IDS,
    /** Some are digits after a zero, so its numbers are likely codes too. */
    CODES,
    /** Beside a date, its numbers are a spreadsheet's serial numbers of days. */
    SERIAL_DATES,
    /** A cast to the column's type and back gives each one's text again. */
    REVERSIBLE,
    /** All are digits of one width, so they can be ordered though some start with a zero. */
    ONE_WIDTH,
    /** Its numbers and dates are the exception. */
    MOSTLY_TEXT,
    /** They are strings of JSON, which equal other such strings only as text. */
    QUOTED;

    /** Whether it says something of every cell, and not of some. */
    private boolean isOfAll() {
      return compareTo(REVERSIBLE) >= 0;
    }
  }

  /**
   * How the cells are written, for output that shows them so.
   *
   * @param dateReader DuckDB SQL that reads the cell at {@code {0}}; null if there are no dates
   * @param dateFormat those dates' fields, as in {@code %d/%m/%Y}
   */
  public record Notation(char decimalMark, @Nullable String dateReader, String dateFormat) {
    public static final Notation PLAIN = new Notation('.', null, "%Y-%m-%d");
  }

  /** The form of a column whose cells are values of one kind, written plainly. */
  public static TextForm of(Set<String> origins, Kind holds, Trait... traits) {
    return new TextForm(origins, holds, Set.of(traits), null, null, null, Notation.PLAIN);
  }

  /** The column's form, or the one that its values have once the engine has cast them to text. */
  public static TextForm formOf(Column column) {
    if (column.form() != null) {
      return column.form();
    }
    SqlType type = column.type();
    if (type.isFloat() || (type.isTemporal() && type.kind() != Kind.DATE)) {
      return of(Set.of(), type.kind(), Trait.REVERSIBLE, Trait.UNEVEN);
    }
    return type.kind() == Kind.DECIMAL
        ? of(Set.of(), type.kind(), Trait.REVERSIBLE, Trait.RESPELT)
        : of(Set.of(), type.isText() ? Kind.VARCHAR : type.kind(), Trait.REVERSIBLE)
            .with(Trait.MOSTLY_TEXT, type.isText());
  }

  /** Whether the column comes from a data file and has that trait. */
  public static boolean has(Column column, Trait trait) {
    return column.form() != null && column.form().traits.contains(trait);
  }

  /** The column with the plain spellings of the one at that place, from 0. */
  public static Name plainName(int place) {
    return Name.plain("tenon_plain" + place);
  }

  /** The columns with plain spellings that a file's table has after those columns. */
  public static List<Column> plainColumns(List<Column> columns) {
    return IntStream.range(0, columns.size())
        .filter(place -> has(columns.get(place), Trait.RESPELT))
        .mapToObj(place -> new Column(plainName(place), SqlType.VARCHAR))
        .toList();
  }

  public TextForm with(Trait trait, boolean present) {
    Set<Trait> other = new HashSet<>(traits);
    other.remove(trait);
    if (present) {
      other.add(trait);
    }
    return new TextForm(origins, holds, other, currency, misfit, doubt, notation);
  }

  public TextForm withDoubt(@Nullable Diagnostic other) {
    return new TextForm(origins, holds, traits, currency, misfit, other, notation);
  }

  /** The column, named as the first, that holds the values of both, as a UNION or USING makes. */
  public static Column merged(Column first, Column second) {
    SqlType common = first.type().commonWith(second.type());
    if (first.form() == null && second.form() == null) {
      return new Column(first.name(), common);
    }
    if (first.type().kind() == Kind.NULL || second.type().kind() == Kind.NULL) {
      Column filled = first.type().kind() == Kind.NULL ? second : first;
      boolean words = has(first, Trait.NULL_WORDS) || has(second, Trait.NULL_WORDS);
      TextForm form = formOf(filled);
      return new Column(
          first.name(),
          filled.type(),
          words
              ? form.with(Trait.NULL_WORDS, true)
                  .with(Trait.RESPELT, true)
                  .with(Trait.REVERSIBLE, false)
              : form);
    }
    TextForm a = formOf(first);
    TextForm b = formOf(second);
    SqlType type = common.isUnknown() ? SqlType.VARCHAR : common;
    if (type.kind() == Kind.DECIMAL) {
      int scale = Math.max(0, Math.max(first.type().scale(), second.type().scale()));
      int whole = Math.max(wholeDigits(first.type()), wholeDigits(second.type()));
      type = SqlType.of(Kind.DECIMAL, whole + scale, scale);
    }
    Set<Trait> traits = new HashSet<>(Sets.union(a.traits, b.traits));
    traits.removeIf(
        trait -> trait.isOfAll() && !(a.traits.contains(trait) && b.traits.contains(trait)));
    Kind holds = !type.isText() ? type.kind() : a.holds == Kind.VARCHAR ? b.holds : a.holds;
    String misfit = ObjectUtils.firstNonNull(a.misfit, b.misfit);
    if (misfit == null && type.isText() && holds != Kind.VARCHAR) {
      misfit = "column " + first.name() + " has text beside numbers or dates";
    }
    boolean twoCurrencies =
        a.currency != null && b.currency != null && !a.currency.equals(b.currency);
    boolean twoClocks =
        type.isTemporal() && (a.holds == Kind.TIMESTAMPTZ) != (b.holds == Kind.TIMESTAMPTZ);
    Diagnostic clash =
        !twoCurrencies && !twoClocks
            ? null
            : new Diagnostic(
                ErrorCode.AMBIGUOUS_DATA,
                "column %s has %s; cast each input's to one type"
                    .formatted(
                        first.name(),
                        twoCurrencies
                            ? "amounts in " + a.currency + " and in " + b.currency
                            : "times with and without an offset"),
                Span.NONE);
    TextForm form =
        new TextForm(
            Set.copyOf(Sets.union(a.origins, b.origins)),
            holds,
            traits,
            ObjectUtils.firstNonNull(a.currency, b.currency),
            misfit,
            ObjectUtils.firstNonNull(a.doubt, b.doubt, clash),
            Objects.equals(a.notation, b.notation) ? a.notation : null);
    return new Column(
        first.name(),
        type,
        first.type().equals(second.type()) ? form : form.with(Trait.REVERSIBLE, false));
  }

  private static int wholeDigits(SqlType type) {
    return type.kind() == Kind.DECIMAL && type.precision() > 0
        ? type.precision() - Math.max(0, type.scale())
        : 19;
  }
}
