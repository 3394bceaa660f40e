package dev.tenon.compiler.syntax;

import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.ParserBase.Start;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the clauses of one SELECT. */
final class SelectBuilder {
  final List<SelectSyntax.Item> items = new ArrayList<>();
  boolean distinct;
  List<Term> distinctOn = List.of();
  QuerySyntax.@Nullable Limit top;
  @Nullable FromSyntax from;
  @Nullable Term where;
  SelectSyntax.@Nullable GroupBy groupBy;
  @Nullable Term having;
  @Nullable Term qualify;

  @Nullable Term startWith;
  @Nullable Term connectBy;
  List<SortSyntax> siblings = List.of();
  private final ParserBase parser;
  private final Start start;
  private final List<WindowSyntax.Named> windows = new ArrayList<>(0);
  private int fromStart;
  private int fromEnd;
  private int afterFrom;

  SelectBuilder(ParserBase parser, Start start) {
    this.parser = parser;
    this.start = start;
  }

  void startFrom() {
    fromStart = parser.next().start;
  }

  void endFrom() {
    fromEnd = Math.max(fromStart, parser.last().end);
    afterFrom = parser.next().start;
  }

  /** Refuses the clause that has just started if the select has one already. */
  void once(@Nullable Object earlier) throws ParseException {
    if (earlier != null) {
      String word = TokenCursor.upper(parser.last());
      throw new ParseException(
          "this select has a " + word + " already; merge the two", parser.last());
    }
  }

  /** Takes a macro for the rest of the select, if it follows one table, which no rewrite moves. */
  void endWithMacro() {
    if (from != null
        && !(from instanceof FromSyntax.Chain)
        && where == null
        && groupBy == null
        && having == null
        && qualify == null
        && distinctOn.isEmpty()) {
      qualify = parser.macros.taken(Verbatim.Role.CLAUSES);
    } else {
      parser.gap(ParserBase.MACRO, parser.last().start);
    }
  }

  void window(Word name, WindowSyntax window) {
    windows.add(new WindowSyntax.Named(name, window));
  }

  QuerySyntax finish() throws ParseException {
    var at = parser.from(start.start());
    if (items.isEmpty()) {
      Term star = new Term.Star(List.of(), List.of(), List.of(), List.of(), at);
      items.add(new SelectSyntax.Item(star, null));
    }
    if (from != null && connectBy != null) {
      from = new FromSyntax.Hierarchy(from, startWith, connectBy, siblings, connectBy.at());
    } else if (startWith != null || connectBy != null || !siblings.isEmpty()) {
      throw new ParseException(
          "a hierarchy needs FROM and CONNECT BY; add what is missing", parser.last());
    }
    SelectSyntax.Gaps gaps =
        parser.gaps.isEmpty()
            ? SelectSyntax.Gaps.NONE
            : parser.gaps.in(
                parser.extent(start.before(), start.start()),
                new Gaps.Extent(fromStart, fromStart, fromEnd, afterFrom));
    QuerySyntax select =
        new SelectSyntax(
            distinct, distinctOn, items, from, where, groupBy, having, windows, qualify, gaps, at);
    if (top != null) {
      select = new QuerySyntax.Ordered(select, List.of(), top, at);
      parser.topped = select;
    }
    return select;
  }
}
