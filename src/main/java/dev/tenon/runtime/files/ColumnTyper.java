package dev.tenon.runtime.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.runtime.files.CellCensus.Look;
import dev.tenon.spec.FileOptions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Works out what a column means from every one of its cells. */
final class ColumnTyper {
  /**
   * A column with its type.
   *
   * @param plain SQL for the plain spelling of {@code cell}; null if each is written so
   * @param notes on odd cells
   */
  record Typed(Column column, @Nullable String plain, List<String> notes) {}

  /** A spreadsheet's error values, in the commonest languages, and the NULL of database dumps. */
  static final List<String> NULLS =
      List.of(
          "\\N",
          "#N/A",
          "#DIV/0!",
          "#VALUE!",
          "#REF!",
          "#NAME?",
          "#NUM!",
          "#NULL!",
          "#SPILL!",
          "#CALC!",
          "#ERROR!",
          "#NV",
          "#WERT!",
          "#BEZUG!",
          "#ZAHL!",
          "#VALEUR!",
          "#NOM?",
          "#N/D",
          "#N/B");

  /** These are NULL only among numbers or dates: NA is also Namibia. */
  static final List<String> NULLS_AMONG_VALUES = List.of("na", "n/a", "nan", "null", "none", "-");

  private static final Pattern DOTTED_CODE =
      Pattern.compile(
          "(?!(\\d\\d?\\.\\d\\d?\\.\\d{4}|\\d{4}\\.\\d\\d?\\.\\d\\d?|\\d\\d\\.\\d\\d\\.\\d\\d)$)\\d+(\\.\\d+){2,}+");
  private static final int WIDEST_CODE = 18;
  private static final int SERIAL_DIGITS = 5;

  private final CellSql cells;
  private final Set<String> origins;
  private final FileOptions options;
  private Map<Look, Long> counts = Map.of();

  private Map<String, Long> alike = Map.of();

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final List<String> notes = new ArrayList<>();
  private String isNull;

  ColumnTyper(CellSql cells, String origin, FileOptions options) {
    this.cells = cells;
    this.origins = Set.of(origin);
    this.options = options;
    this.isNull =
        CellSql.among("cell", Stream.concat(NULLS.stream(), options.nulls().stream()).toList());
  }

  private long count(Look look) {
    return counts.getOrDefault(look, 0L);
  }

  /** {@code shape} is what the values were, if the file is JSON. */
  Typed infer(CellCensus census, @Nullable JsonShape shape) {
    counts = census.counts();
    alike = census.alike();
    long filled = counts.values().stream().mapToLong(Long::longValue).sum() - count(Look.NULL_WORD);
    long others = filled - count(Look.NULL_AMONG_VALUES);
    boolean quoted = shape != null && shape.hasStrings();
    mark(Trait.NULL_WORDS, count(Look.NULL_WORD) > 0);
    if (filled == 0) {
      return uniform(SqlType.NULL, null);
    }
    if (count(Look.SHAPE) == filled || (shape != null && shape.isNested())) {
      mark(Trait.REVERSIBLE, shape != null && shape.isNested());
      return uniform(
          shape == null || count(Look.SHAPE) == filled ? SqlType.of(Kind.GEOMETRY) : shape.type(),
          null);
    }
    if (count(Look.TRUTH) == others && others > 0 && !quoted) {
      takeWordsForNull();
      boolean lower = cells.first("cell <> lower(cell)") == null;
      mark(Trait.REVERSIBLE, lower);
      return uniform(SqlType.BOOLEAN, lower ? null : "lower(cell)");
    }
    NumberCells numbers = new NumberCells(cells, alike, options.decimal());
    DateCells dates = dates(numbers, others);
    if (dates != null && dates.layout().readsNumbers()) {
      numbers = new NumberCells(cells, Map.of(), null);
    }
    long values = numbers.count() + (dates == null ? 0 : dates.count());
    long digits = digitCells(cell -> true);
    long codes = digitCells(cell -> cell.length() > 1 && cell.startsWith("0"));
    if ((values + codes) * 2 > others) {
      takeWordsForNull();
      filled = others;
    }
    mark(Trait.QUOTED, quoted);
    mark(Trait.MOSTLY_TEXT, values * 2 < filled);
    NumberCells chosen = numbers;
    if ((dates == null || options.dateFormat() == null)
        && alike.keySet().stream()
            .anyMatch(cell -> DOTTED_CODE.matcher(cell).matches() && !chosen.includes(cell))) {
      mark(Trait.MOSTLY_TEXT, true);
      return uniform(SqlType.VARCHAR, null);
    }
    Set<Integer> widths = alike.keySet().stream().map(String::length).collect(Collectors.toSet());
    mark(
        Trait.ONE_WIDTH,
        codes > 0
            && digits == filled
            && widths.size() == 1
            && widths.iterator().next() <= WIDEST_CODE);
    return valued(numbers, dates, values == filled, codes > 0);
  }

  /** How many cells are digits alone and pass the test. */
  private long digitCells(Predicate<String> test) {
    return alike.entrySet().stream()
        .filter(cell -> StringUtils.isNumeric(cell.getKey()) && test.test(cell.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private void takeWordsForNull() {
    if (count(Look.NULL_AMONG_VALUES) > 0) {
      isNull += " OR " + CellSql.among("lower(cell)", NULLS_AMONG_VALUES);
      traits.add(Trait.NULL_WORDS);
    }
  }

  private void mark(Trait trait, boolean present) {
    if (present) {
      traits.add(trait);
    }
  }

  private @Nullable DateCells dates(NumberCells numbers, long others) {
    boolean serials = "excel".equalsIgnoreCase(options.dateFormat());
    String format = serials ? null : options.dateFormat();
    CellSql filled = cells.without(isNull);
    boolean possible =
        format != null
            || count(Look.DATE) > 0
            || alike.keySet().stream().anyMatch(cell -> cell.matches(DateLayout.ANY));
    DateCells dates = possible ? DateCells.of(filled, format) : null;
    if (dates != null
        && dates.count() * 2 <= others
        && numbers.count() > 0
        && (dates.layout().readsNumbers() || dates.doubt() != null)) {
      // One odd cell among numbers does not put them in doubt.
      dates = null;
    }
    // Which numbers are days shows only beside a date, since the option is for the whole file.
    mark(Trait.SERIAL_DATES, serials && dates == null && numbers.count() > 0);
    if (dates == null
        || numbers.count() == 0
        || dates.layout().readsNumbers()
        || numbers.wholeDigits() != SERIAL_DIGITS
        || numbers.isDressed()) {
      return dates;
    }
    if (serials) {
      return new DateCells(
          dates.layout().orSerialNumber(),
          numbers.scale() > 0 ? Kind.TIMESTAMP : dates.kind(),
          dates.count() + numbers.count(),
          dates.doubt());
    }
    return dates.doubt() != null || dates.count() < numbers.count()
        ? dates
        : new DateCells(
            dates.layout(),
            dates.kind(),
            dates.count(),
            cells.doubt(
                cells.first(CellSql.matches("\\d{5}(\\.\\d+)?"))
                    + ", which could be a spreadsheet's serial number of a date; if so, give date_format as excel",
                "date_format"));
  }

  /** A column with one kind of value, whose plain spelling is that SQL or else the cell. */
  private Typed uniform(SqlType type, @Nullable String spelling) {
    return typed(type, spelling, TextForm.of(origins, type.kind()));
  }

  private Typed valued(
      NumberCells numbers, @Nullable DateCells dates, boolean all, boolean hasCodes) {
    boolean ofDates = dates != null && dates.count() > numbers.count();
    Diagnostic doubt =
        dates == null ? numbers.doubt() : ObjectUtils.firstNonNull(dates.doubt(), numbers.doubt());
    boolean paddedIds =
        alike.keySet().stream()
            .map(cell -> NumberCell.read(cell, '.'))
            .anyMatch(cell -> cell != null && cell.isPaddedId());
    if ((dates == null && numbers.count() == 0 && !paddedIds)
        || (doubt != null && traits.contains(Trait.MOSTLY_TEXT))) {
      return typed(SqlType.VARCHAR, null, TextForm.of(origins, Kind.VARCHAR).withDoubt(doubt));
    }
    SqlType held = dates != null && ofDates ? dates.type() : numbers.type();
    boolean oneKind = all && (ofDates ? numbers.count() == 0 : dates == null);
    String number = numbers.plain(cells.engine());
    String date = dates == null ? "NULL" : dates.plain();
    String tooLong = numbers.tooLong();
    String misfit =
        oneKind
            ? (tooLong == null ? null : cells.firstEqualTo(tooLong))
            : cells.without(isNull).first((ofDates ? date : number) + " IS NULL");
    if (!oneKind && !traits.contains(Trait.MOSTLY_TEXT) && !traits.contains(Trait.ONE_WIDTH)) {
      notes.add(misfit + ", which is otherwise mostly " + (ofDates ? "dates" : "numbers"));
    } else if (numbers.count() == 0 && dates == null) {
      notes.add(
          cells.first(CellSql.matches(NumberCell.ANY))
              + ", whose blanks count in a key unless it ignores blanks");
    }
    String rounded = numbers.roundedId();
    if (rounded != null) {
      notes.add(
          cells.firstEqualTo(rounded)
              + ", whose last digits a spreadsheet has dropped, so as a key it matches nothing; export the column as text");
    }
    boolean plainDates = dates == null || dates.layout().equals(DateLayout.ISO_DATE);
    mark(Trait.ROUNDED_IDS, rounded != null);
    mark(Trait.DRESSED, numbers.isDressed());
    mark(Trait.CODES, hasCodes);
    mark(
        Trait.REVERSIBLE,
        oneKind
            && doubt == null
            && plainDates
            && (ofDates || !traits.contains(Trait.QUOTED))
            && numbers.isReversible()
            && (numbers.scale() == 0 || cells.first(CellSql.matches("-0\\.0+")) == null));
    // Beside decimal commas 1.5 is text, and must not meet the number.
    String text =
        numbers.mark() == ','
            ? "CASE WHEN "
                + CellSql.matches("-?[0-9]+\\.[0-9]+")
                + " THEN cell || chr(39) ELSE cell END"
            : "cell";
    String spelling =
        plainDates && !numbers.isRespelt() && (numbers.mark() == '.' || oneKind)
            ? null
            : "coalesce(%s, %s, %s)".formatted(date, number, text);
    TextForm.Notation notation =
        new TextForm.Notation(
            numbers.mark(),
            plainDates ? null : Objects.requireNonNull(dates).layout().reader(),
            dates == null ? DateLayout.ISO_DATE.format() : dates.layout().format());
    return typed(
        oneKind ? held : SqlType.VARCHAR,
        spelling,
        new TextForm(origins, held.kind(), Set.of(), numbers.currency(), misfit, doubt, notation));
  }

  private Typed typed(SqlType type, @Nullable String spelling, TextForm bare) {
    String plain = spelling;
    if (traits.contains(Trait.NULL_WORDS)) {
      plain =
          "CASE WHEN NOT (%s) THEN %s END"
              .formatted(isNull, Objects.requireNonNullElse(spelling, "cell"));
      traits.remove(Trait.REVERSIBLE);
    }
    mark(Trait.RESPELT, plain != null);
    TextForm form = bare;
    for (Trait trait : traits) {
      form = form.with(trait, true);
    }
    return new Typed(new Column(cells.column(), type, form), plain, notes);
  }

  /** The inferred column under the type that the user gave it. */
  Column declared(Typed inferred, SqlType given) {
    Column column = inferred.column();
    SqlType found = column.type();
    TextForm form = TextForm.formOf(column);
    // No digit is lost to a type that is too narrow.
    boolean narrower =
        given.isNumber()
            && found.isNumber()
            && !given.isFloat()
            && (!found.isInteger() || given.isInteger());
    if (given.isUnknown()
        || narrower
        || (given.isTemporal() && TextForm.has(column, Trait.SERIAL_DATES))
        || (found.kind() == given.kind() && !given.isText())) {
      return column;
    }
    Diagnostic doubt = given.isText() ? null : form.doubt();
    if (doubt == null
        && (given.isNumber() || given.isTemporal())
        && !(given.isNumber() ? found.isNumber() : found.isTemporal())) {
      String plain = Objects.requireNonNullElse(inferred.plain(), "cell");
      String fraction = given.isInteger() ? " OR TRY_CAST(%1$s AS DOUBLE) %% 1 <> 0" : "";
      String misfit =
          cells.first(
              ("%1$s IS NOT NULL AND (TRY_CAST(%1$s AS %2$s) IS NULL" + fraction + ")")
                  .formatted(plain, given.isNumber() ? "DOUBLE" : given.kind()));
      doubt =
          misfit == null
              ? null
              : cells.doubt(
                  misfit + ", which is declared as " + given + "; correct the cell or the type",
                  null);
    }
    TextForm retyped =
        TextForm.of(origins, given.isText() ? Kind.VARCHAR : given.kind())
            .with(Trait.RESPELT, TextForm.has(column, Trait.RESPELT))
            .with(Trait.NULL_WORDS, TextForm.has(column, Trait.NULL_WORDS))
            .with(
                Trait.UNEVEN,
                given.isNumber() || given.isTemporal() || given.kind() == Kind.BOOLEAN);
    return new Column(
        column.name(),
        given.isText() ? SqlType.VARCHAR : given,
        new TextForm(
            origins, retyped.holds(), retyped.traits(), null, null, doubt, form.notation()));
  }
}
