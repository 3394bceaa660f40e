package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the parts of one call. */
final class CallBuilder {
  boolean distinct;
  List<SortSyntax> orderBy = List.of();
  boolean withinGroup;
  List<SortSyntax> keptBy = List.of();
  boolean keepsLast;
  boolean ignoreNulls;
  @Nullable Term filter;
  @Nullable WindowSyntax over;

  private final ParserBase parser;
  private final List<Word> path;
  private final int start;
  private final List<Term> args = new ArrayList<>(3);
  private final List<String> labels = new ArrayList<>(3);
  private int endBeforeWindow;

  /** What makes this a form that only its own dialect knows; empty if nothing does. */
  private String nativePart = "";

  CallBuilder(ParserBase parser, List<Word> path, int start) {
    this.parser = parser;
    this.path = path;
    this.start = start;
    for (int i = 0; i < path.size(); i++) {
      if (path.get(i).quoted()) {
        keep("a function with a quoted name");
      }
    }
  }

  void keep(String what) {
    nativePart = nativePart.isEmpty() ? what : nativePart;
  }

  /** Takes an argument, with its name or else empty text. */
  void add(Term arg, String label) {
    if (!(arg instanceof Term.Star star)) {
      args.add(arg);
      labels.add(label);
    } else if (!(isNamed("count") || isNamed("count_big"))
        || distinct
        || !args.isEmpty()
        || star.at().text().length() > 1) {
      parser.gap("a star among a call's arguments", start);
    }
  }

  /** Takes a query whose brackets are the call's. */
  void query(QuerySyntax query, Span at) {
    args.add(new Term.Subquery(query, at));
    if (!isNamed("exists")) {
      keep("a query as an argument");
    }
  }

  void endBeforeWindow() {
    endBeforeWindow = parser.last().end;
  }

  private boolean isNamed(String name) {
    return path.size() == 1 && path.get(0).is(name);
  }

  Term finish() {
    if (isNamed("exists") && args.size() == 1 && args.get(0) instanceof Term.Subquery subquery) {
      return new Term.Exists(subquery.query(), parser.from(start));
    }
    String name = path.get(0).text();
    for (int i = 1; i < path.size(); i++) {
      name += "." + path.get(i).text();
    }
    boolean plain =
        !distinct && filter == null && orderBy.isEmpty() && !ignoreNulls && over == null;
    boolean labelled = nativePart.isEmpty() && !labels.stream().allMatch(String::isEmpty);
    if (labelled || !nativePart.isEmpty()) {
      List<Term> holes = new ArrayList<>(args);
      orderBy.forEach(key -> holes.add(key.key()));
      if (filter != null) {
        holes.add(filter);
      }
      holes.sort((one, other) -> Integer.compare(one.at().start(), other.at().start()));
      Span at = parser.excerpt().span(start, endBeforeWindow);
      return new Term.Native(
          labelled ? "a named argument" : nativePart,
          holes,
          true,
          over == null ? name : "",
          over,
          labelled && plain ? labels : List.of(),
          at);
    }
    CallClauses clauses =
        plain
            ? CallClauses.NONE
            : new CallClauses(distinct, filter, orderBy, withinGroup, ignoreNulls, over);
    Term call = new Term.Call(name, args, clauses, parser.from(start));
    return keptBy.isEmpty() ? call : new Term.Keep(call, keepsLast, keptBy, call.at());
  }
}
