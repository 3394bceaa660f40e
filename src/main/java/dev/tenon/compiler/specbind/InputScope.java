package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that a spec's plain-text names stand for.
 *
 * @param visible the inputs whose columns are on offer
 * @param withheld the second inputs of semi and anti joins
 */
record InputScope(List<Range> visible, List<Range> withheld) {
  /** A name split into its input, if it names one, and the rest. */
  record Qualified(@Nullable Range range, String rest) {}

  static InputScope of(Range range) {
    return new InputScope(List.of(range), List.of());
  }

  static InputScope of(From from) {
    List<Range> visible = from.visibleRanges();
    List<Range> withheld = new ArrayList<>(0);
    for (From rest = from; rest instanceof Join join; rest = join.left()) {
      if (join.kind().isFilter()) {
        withheld.addAll(join.right().visibleRanges());
      }
    }
    return new InputScope(visible, withheld);
  }

  Qualified split(String written) {
    if (written.indexOf('.') <= 0) {
      return new Qualified(null, written);
    }
    for (Range range : visible) {
      int end = aliasEnd(written, range);
      if (end > 0) {
        return new Qualified(range, written.substring(end));
      }
    }
    for (Range range : withheld) {
      if (aliasEnd(written, range) > 0) {
        throw new TenonException(
            ErrorCode.UNKNOWN_COLUMN,
            "a semi or anti join offers no columns of %s; remove %s, or change the join type"
                .formatted(range, written));
      }
    }
    return new Qualified(null, written);
  }

  private static int aliasEnd(String written, Range range) {
    Name alias = range.alias();
    String spelt = written.startsWith("\"") ? Name.quoted(alias.text()).written() : alias.text();
    return written.startsWith(".", spelt.length())
            && written.regionMatches(true, 0, spelt, 0, spelt.length())
        ? spelt.length() + 1
        : 0;
  }

  /** The inputs that a star stands for. */
  List<Range> starred(String written) {
    Qualified star = split(written);
    if (!star.rest.equals("*")) {
      throw noInput(written.substring(0, written.length() - ".*".length()));
    }
    return star.range == null ? visible : List.of(star.range);
  }

  /** The column or path, with or without an alias; an error if there is none. */
  Expr value(String written, Span at) {
    Expr value = find(written, at);
    if (value == null) {
      throw missing(written);
    }
    return value;
  }

  /** As {@link #value}, but null where the columns are known and none has the name. */
  @Nullable Expr find(String written, Span at) {
    if (written.isEmpty()) {
      throw new TenonException(ErrorCode.INVALID_SPEC, "no column is chosen; name one");
    }
    Qualified name = split(written);
    List<Range> ranges = name.range == null ? visible : List.of(name.range);
    // A column's own name may start with a dot or with an alias.
    Expr whole = name.range == null ? null : known(visible, Name.of(written), at);
    Expr column = known(ranges, Name.of(name.rest), at);
    if (whole != null && (column == null || visible.size() == 1)) {
      return whole;
    }
    if (column != null) {
      return column;
    }
    if (name.rest.startsWith(".")) {
      KeyPath path = KeyPath.parse(name.rest);
      Expr root = known(ranges, path.column(), at);
      root = root == null ? asWritten(ranges, path.column(), at) : root;
      return root == null ? null : path.from(root, at);
    }
    // With no schema, a misspelt alias would otherwise pass for a column with a dot in its name.
    boolean dotted = name.range == null && visible.size() > 1 && written.matches("\\w+\\..+");
    return dotted || name.rest.isEmpty() ? null : asWritten(ranges, Name.of(name.rest), at);
  }

  private static @Nullable Expr known(List<Range> ranges, Name name, Span at) {
    Expr.ColumnRef found = null;
    for (Range range : ranges) {
      Column column = column(range, name);
      if (column != null && found != null) {
        throw new TenonException(
            ErrorCode.AMBIGUOUS_COLUMN,
            "%s is a column of both %s and %s; write %2$s.%1$s or %3$s.%1$s"
                .formatted(name, found.range(), range));
      }
      found = column == null ? found : new Expr.ColumnRef(range, column, at);
    }
    return found;
  }

  static @Nullable Column column(Range range, Name name) {
    Column column = range.columns().find(name);
    if (column != null && !column.name().text().equals(name.text())) {
      List<Column> alike = range.columns().findAll(name);
      if (alike.size() > 1) {
        throw new TenonException(
            ErrorCode.AMBIGUOUS_COLUMN,
            "%s has both %s and %s; write the name in the case of the one that you mean"
                .formatted(range, alike.get(0).name(), alike.get(1).name()));
      }
    }
    return column;
  }

  private static @Nullable Expr asWritten(List<Range> ranges, Name name, Span at) {
    List<Range> open = ranges.stream().filter(range -> range.columns().isOpen()).toList();
    if (open.size() == 1) {
      return new Expr.ColumnRef(open.get(0), new Column(name, SqlType.UNKNOWN), at);
    }
    return open.isEmpty() ? null : new Expr.LooseColumn(name, open, false, at);
  }

  TenonException missing(String written) {
    Qualified name = split(written);
    if (name.range == null && visible.size() > 1 && written.matches("\\w+\\..+")) {
      return noInput(written.substring(0, written.indexOf('.')));
    }
    List<Range> ranges = name.range == null ? visible : List.of(name.range);
    String wanted =
        name.rest.startsWith(".") ? KeyPath.parse(name.rest).column().text() : name.rest;
    List<String> known = ranges.stream().flatMap(each -> each.columns().names().stream()).toList();
    int dot = wanted.indexOf('.');
    boolean nested = dot > 0 && known.stream().anyMatch(wanted.substring(0, dot)::equalsIgnoreCase);
    return new TenonException(
        ErrorCode.UNKNOWN_COLUMN,
        "no column %s in %s%s"
            .formatted(
                wanted,
                String.join(" or ", ranges.stream().map(Range::toString).toList()),
                nested
                    ? "; a path starts with a dot: "
                        + (name.range == null ? "." : name.range + "..")
                        + wanted
                    : Suggestions.forName(wanted, known)));
  }

  private TenonException noInput(String alias) {
    List<String> aliases = visible.stream().map(Range::toString).toList();
    return new TenonException(
        ErrorCode.UNKNOWN_INPUT, "no input " + alias + Suggestions.forName(alias, aliases));
  }
}
