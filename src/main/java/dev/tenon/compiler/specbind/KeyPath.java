package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.function.nested.Nested;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.PathStep;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column and the way into its nested data, as in {@code .items[0].sku}. */
public record KeyPath(Name column, List<Part> parts) {
  private static final Pattern PART =
      Pattern.compile("\\.(\"(?:[^\"]++|\"\")++\"|[^.\\[\\]{}*\"]+)|\\[(\\d{1,9})]");

  /** A field, or with no name an element, counted from 0. */
  public record Part(@Nullable Name field, int index) {}

  /** A column and the parts of the path that an expression takes into it. */
  public record Found(Expr column, List<Part> parts) {
    public KeyPath path() {
      return new KeyPath(
          Objects.requireNonNull(new SelectItem.Item(column, null).outputName()), parts);
    }
  }

  static KeyPath parse(String text) {
    List<Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        throw new TenonException(
            ErrorCode.INVALID_SPEC,
            "the path %s cannot be read from %s on; a path picks one value, as .items[0].sku does"
                .formatted(text, text.substring(at)));
      }
      parts.add(
          part.group(1) != null
              ? new Part(Name.of(part.group(1)), 0)
              : new Part(null, Integer.parseInt(part.group(2))));
    }
    if (parts.size() > Limits.NESTING) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED, "more than " + Limits.NESTING + " levels of nesting");
    }
    return new KeyPath(Objects.requireNonNull(parts.get(0).field), parts.subList(1, parts.size()));
  }

  /** The column and path that the expression reads, or null if it is anything else. */
  public static @Nullable Found in(Expr expr) {
    if (expr instanceof Expr.ColumnRef || expr instanceof Expr.LooseColumn) {
      return new Found(expr, List.of());
    }
    Nested.Path path = Nested.asPath(expr);
    Found before = path == null ? null : in(path.root());
    if (path == null || before == null) {
      return null;
    }
    List<Part> parts = new ArrayList<>(before.parts);
    for (PathStep step : path.steps()) {
      parts.add(
          step instanceof PathStep.Index index
              ? new Part(null, index.place())
              : new Part(Name.plain(step.text()), 0));
    }
    return new Found(before.column, parts);
  }

  Expr from(Expr value, Span at) {
    List<PathStep> steps = new ArrayList<>();
    parts.forEach(
        part ->
            steps.add(
                part.field == null
                    ? new PathStep.Index(part.index)
                    : new PathStep.Field(part.field.text())));
    return Nested.path(value, steps, at);
  }

  /** The last name on the way, which an output takes as its own. */
  public Name name() {
    Name last = column;
    for (Part part : parts) {
      last = part.field == null ? last : part.field;
    }
    return last;
  }

  /** As a spec writes it: a column alone has no dot. */
  public String written() {
    if (parts.isEmpty()) {
      String text = column.text();
      boolean misread =
          text.startsWith(".") || text.startsWith("\"") || text.equals("*") || text.endsWith(".*");
      return misread ? Name.quoted(text).written() : column.written();
    }
    StringBuilder text = new StringBuilder(written(column));
    parts.forEach(
        part -> text.append(part.field == null ? "[" + part.index + "]" : written(part.field)));
    return text.toString();
  }

  private static String written(Name field) {
    boolean plain = field.text().matches("[^.\\[\\]{}*\"]+");
    return "." + (plain ? field : Name.quoted(field.text())).written();
  }
}
