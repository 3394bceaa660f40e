package dev.tenon.runtime.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Numbers;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out a column's type from every one of its cells. */
final class ColumnTyper {
  private static final int FLOAT_DIGITS = 15;
  private static final String WHOLE_PART = "-?(0|[1-9][0-9]*)";

  /** What a cell looks like. The first that fits counts. */
  private enum Look {
    WHOLE("0|-?[1-9][0-9]*"),
    POINT(WHOLE_PART + "\\.[0-9]*[1-9]"),
    NEGATIVE_ZERO("-0(\\.0+)?"),
    PADDED(WHOLE_PART + "\\.[0-9]+"),
    COMMA_OR_THOUSANDS("-?[1-9][0-9]{0,2},[0-9]{3}"),
    COMMA(WHOLE_PART + ",[0-9]+"),
    TRUTH("(?i)true|false"),
    DATE(DateLayout.ANY),
    DIGITS("[0-9]+"),
    DRESSED_NUMBER("(?i) *[-+(]?[$€£¥]? ?[0-9.][0-9., \u00a0']*(e[+-]?[0-9]+)?[ %$€£)]*"),
    SHAPE(
        "(?is)(SRID=\\d+;)?((MULTI)?(POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)"
            + " ?Z?M? ?(\\(|EMPTY)|\\{\\s*\"(type\"\\s*:\\s*\"((Multi)?(Point|LineString|Polygon)"
            + "|GeometryCollection)\"|coordinates\"\\s*:\\s*\\[)"),
    TEXT("");

    private final String regex;

    Look(String regex) {
      this.regex = regex;
    }

    String test() {
      // A shape can be long, and its start is enough.
      return this == SHAPE ? "regexp_matches(cell, '^(" + regex + ")')" : CellSql.matches(regex);
    }
  }

  private static final String LOOK =
      Arrays.stream(Look.values())
          .filter(look -> look != Look.TEXT)
          .map(look -> "WHEN " + look.test() + " THEN '" + look + "'")
          .collect(Collectors.joining(" ", "CASE ", " ELSE 'TEXT' END"));

  private final CellSql cells;
  private final Set<String> origins;
  private final FileChoices choices;

  ColumnTyper(CellSql cells, String origin, FileChoices choices) {
    this.cells = cells;
    this.origins = Set.of(origin);
    this.choices = choices;
  }

  /** Cells that have one look, and one number of digits on each side of the mark. */
  private record Group(Look look, int whole, int scale, long count) {}

  private List<Group> groups() {
    String query =
        """
        SELECT look, CASE WHEN mark = 0 THEN size ELSE mark - 1 END - sign,
          CASE WHEN mark = 0 THEN 0 ELSE size - mark END, cells
        FROM (
          SELECT look, CASE WHEN look NOT IN ('TEXT', 'SHAPE') THEN strlen(cell) END AS size,
            CASE WHEN look = 'WHOLE' THEN 0 ELSE strpos(cell, '.') + strpos(cell, ',') END AS mark,
            prefix(cell, '-')::INTEGER AS sign, count(*) AS cells
          FROM (SELECT cell, %s AS look FROM %s) GROUP BY ALL)"""
            .formatted(LOOK, cells.from());
    return cells.engine().query(query).rows().stream()
        .map(
            row ->
                new Group(
                    Look.valueOf(String.valueOf(row.get(0))),
                    (int) CellSql.number(row.get(1)),
                    (int) CellSql.number(row.get(2)),
                    CellSql.number(row.get(3))))
        .toList();
  }

  /**
   * Infers the type.
   *
   * @param shape what the values were, if the file is JSON
   * @param notes told of a column that a few odd cells keep from being numbers or dates
   */
  Column infer(@Nullable JsonShape shape, Consumer<String> notes) {
    List<Group> groups = groups();
    Map<Look, Long> counts = new EnumMap<>(Look.class);
    groups.forEach(group -> counts.merge(group.look(), group.count(), Long::sum));
    long filled = counts.values().stream().mapToLong(Long::longValue).sum();
    boolean quoted = shape != null && shape.hasStrings();
    if (filled == 0) {
      return plain(SqlType.NULL, false);
    }
    if (counts.keySet().equals(Set.of(Look.SHAPE))) {
      boolean nested = shape != null && shape.isNested();
      return plain(SqlType.of(Kind.GEOMETRY), nested);
    }
    if (shape != null && shape.isNested()) {
      return plain(shape.type(), true);
    }
    if (counts.keySet().equals(Set.of(Look.TRUTH)) && !quoted) {
      return plain(SqlType.BOOLEAN, cells.first("cell <> lower(cell)") == null);
    }
    String format = choices.options().dateFormat();
    DateCells dates =
        counts.containsKey(Look.DATE) || format != null ? DateCells.of(cells, format) : null;
    if (dates != null && dates.count() == filled) {
      TextForm.Dates reading = dates.layout().forWholeColumn(dates.kind());
      boolean reversible = dates.layout().equals(DateLayout.ISO_DATE);
      return column(
          SqlType.of(dates.kind()),
          new TextForm(origins, Numbers.NONE, reading, reversible, null, dates.doubt()));
    }
    Numbers spelling = spelling(counts.keySet());
    Set<Look> numeric = numericLooks(spelling);
    NumberCells numbers = new NumberCells();
    groups.stream()
        .filter(group -> numeric.contains(group.look()))
        .forEach(group -> numbers.add(group.count(), group.whole(), group.scale()));
    String doubt = thousandsDoubt(counts.keySet());
    if (numbers.count() == filled && !quoted) {
      SqlType type = numbers.type();
      boolean reversible =
          numbers.hasOneScale()
              && spelling != Numbers.COMMA
              && !counts.containsKey(Look.NEGATIVE_ZERO)
              && type.precision() <= NumberCells.MOST_DIGITS;
      return column(type, new TextForm(origins, spelling, null, reversible, tooLong(groups), null));
    }
    boolean mostlyDates = dates != null && dates.count() > numbers.count();
    String misfit =
        dates != null && mostlyDates
            ? cells.first(dates.layout().read("cell") + " IS NULL")
            : cells.first(
                numeric.stream().map(Look::test).collect(Collectors.joining(" OR ", "NOT (", ")")));
    long fitting = dates != null && mostlyDates ? dates.count() : numbers.count();
    if (counts.getOrDefault(Look.DRESSED_NUMBER, 0L) * 2 > filled) {
      notes.accept(misfit + ", which is not a plain number such as -1234.5, so it counts as text");
    } else if (misfit != null && fitting * 2 >= filled) {
      notes.accept(misfit + ", which is otherwise mostly " + (mostlyDates ? "dates" : "numbers"));
    }
    return column(
        SqlType.VARCHAR,
        new TextForm(
            origins,
            numbers.count() == 0 && doubt == null ? Numbers.NONE : spelling,
            dates == null ? null : dates.layout().forMixedColumn(dates.kind()),
            false,
            misfit,
            dates != null && mostlyDates ? dates.doubt() : doubt));
  }

  /** A number with more digits than a DECIMAL holds, or else than a float holds. */
  private @Nullable String tooLong(List<Group> groups) {
    int most = groups.stream().mapToInt(group -> group.whole() + group.scale()).max().orElse(0);
    if (most > NumberCells.MOST_DIGITS) {
      return cells.first("strlen(cell) >= " + most);
    }
    return groups.stream().anyMatch(group -> group.whole() > FLOAT_DIGITS)
        ? cells.first("regexp_matches(cell, '^-?[0-9]{" + (FLOAT_DIGITS + 1) + "}')")
        : null;
  }

  private Numbers spelling(Set<Look> looks) {
    String mark = choices.options().decimal();
    boolean padded = looks.contains(Look.PADDED) || looks.contains(Look.NEGATIVE_ZERO);
    boolean points = looks.contains(Look.PADDED) || looks.contains(Look.POINT);
    boolean commas = looks.contains(Look.COMMA) || looks.contains(Look.COMMA_OR_THOUSANDS);
    if (mark == null
        ? looks.contains(Look.COMMA) && !points
        : mark.equals(",") && (commas || points)) {
      return Numbers.COMMA;
    }
    return padded ? Numbers.POINT : Numbers.SHORTEST;
  }

  private static Set<Look> numericLooks(Numbers spelling) {
    return spelling == Numbers.COMMA
        ? EnumSet.of(Look.WHOLE, Look.COMMA, Look.COMMA_OR_THOUSANDS)
        : EnumSet.of(Look.WHOLE, Look.POINT, Look.PADDED, Look.NEGATIVE_ZERO);
  }

  private @Nullable String thousandsDoubt(Set<Look> looks) {
    boolean settled =
        choices.options().decimal() != null
            || looks.contains(Look.COMMA)
            || looks.contains(Look.POINT)
            || looks.contains(Look.PADDED);
    return settled || !looks.contains(Look.COMMA_OR_THOUSANDS)
        ? null
        : cells.first(Look.COMMA_OR_THOUSANDS.test())
            + ", where the comma could mark decimals or thousands; give decimal as \",\", or save the numbers without thousands marks";
  }

  /** The inferred column under the type that the user gave it. */
  Column declared(Column inferred, SqlType given) {
    SqlType found = inferred.type();
    TextForm form = TextForm.formOf(inferred);
    if (given.isUnknown() || found.kind() == given.kind()) {
      return given.isText() ? new Column(inferred.name(), SqlType.VARCHAR) : inferred;
    }
    if (given.isText()) {
      return new Column(inferred.name(), SqlType.VARCHAR);
    }
    if (given.isNumber() && found.isNumber()) {
      // No digit is lost to a type that is too narrow.
      boolean fits = given.isFloat() || (found.isInteger() && !given.isInteger());
      return fits
          ? column(given, new TextForm(origins, form.numbers(), null, false, null, null))
          : inferred;
    }
    if (given.isTemporal() && found.isTemporal()) {
      return column(
          given, new TextForm(origins, Numbers.NONE, form.dates(), false, null, form.doubt()));
    }
    String misfit = null;
    if (given.isNumber() || given.isTemporal()) {
      String probe = given.isNumber() ? "DOUBLE" : given.kind().name();
      String fraction = given.isInteger() ? " OR TRY_CAST(cell AS DOUBLE) % 1 <> 0" : "";
      misfit = cells.first("TRY_CAST(cell AS " + probe + ") IS NULL" + fraction);
    }
    String doubt =
        misfit == null
            ? null
            : misfit + ", which is declared as " + given + "; correct the cell or the type";
    return column(given, new TextForm(origins, Numbers.NONE, null, false, null, doubt));
  }

  private Column plain(SqlType type, boolean reversible) {
    return column(type, new TextForm(origins, Numbers.NONE, null, reversible, null, null));
  }

  private Column column(SqlType type, TextForm form) {
    return new Column(cells.column(), type, form);
  }
}
