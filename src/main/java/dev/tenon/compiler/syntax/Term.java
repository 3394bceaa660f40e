package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. Brackets that only group leave no trace. */
public sealed interface Term {
  Span at();

  /** The term as it was written, for SQL that is passed on unread. */
  default String text() {
    return at().text();
  }

  /** Names joined by dots. */
  record Path(List<Word> parts, Span at) implements Term {
    /** Where the names up to that place stand. */
    public Span upTo(int place) {
      return place == parts.size() - 1 ? at : parts.get(0).at().to(parts.get(place).at());
    }
  }

  /** The kinds of constant. */
  enum ConstantKind {
    NULL,
    TRUE,
    FALSE,
    NUMBER,
    STRING,
    BYTES
  }

  /** A constant, whose value has no quotes or escapes. */
  record Constant(ConstantKind kind, String value, Span at) implements Term {}

  /** A constant with a type, such as {@code DATE '2024-02-29'}. */
  record Typed(String type, Term value, Span at) implements Term {}

  /** The operators whose result is true, false or unknown. */
  enum Test {
    AND,
    OR,
    NOT,
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE,
    NOT_DISTINCT,
    IS_NULL,
    IS_NOT_NULL,
    IS_TRUE,
    IS_FALSE,
    BETWEEN,
    IN
  }

  /** A test and its operands. AND and OR take any number. */
  record Predicate(Test test, List<Term> args, Span at) implements Term {}

  /** A comparison with each row of a query or each element of an array. IN is = ANY. */
  record Quantified(Test test, boolean all, Term left, Term right, Span at) implements Term {}

  /**
   * An operator or a call with a syntax of its own, under the name by which dialect files list it.
   */
  record Operation(String name, Notation notation, List<Term> args, Span at) implements Term {}

  /** A sum, a difference or a product; or, with one operand, a sign. */
  record Arithmetic(Operator op, List<Term> args, Span at) implements Term {}

  /** A word that is no column, as the YEAR of an EXTRACT. */
  record Keyword(String word, Span at) implements Term {}

  /** An interval. Its unit is empty if the amount's text holds it. */
  record Interval(Term amount, boolean bracketed, String unit, Span at) implements Term {}

  /** {@code record.name}, after something that is not a name. */
  record Field(Term record, Word name, Span at) implements Term {}

  /** The word around an index, which says where counting starts. */
  enum Subscript {
    PLAIN,
    OFFSET,
    SAFE_OFFSET,
    ORDINAL,
    SAFE_ORDINAL
  }

  record Index(Term value, Subscript subscript, Term index, Span at) implements Term {}

  /** {@code value:path}. */
  record JsonPath(Term value, String path, Span at) implements Term {}

  /** A call by name. {@code COUNT(*)} has no arguments. */
  record Call(String name, List<Term> args, CallClauses clauses, Span at) implements Term {}

  /** A CASE, whose branches are conditions and results in turn. */
  record Case(@Nullable Term operand, List<Term> branches, @Nullable Term otherwise, Span at)
      implements Term {}

  /** {@code value COLLATE name}. */
  record Collate(Term value, String collation, Span at) implements Term {}

  record Cast(Term arg, String type, boolean orNull, Span at) implements Term {}

  /** {@code CONVERT(type, value, style)}. */
  record Convert(Term arg, String type, long style, boolean orNull, Span at) implements Term {}

  /** A use of a declared variable, with the value that was last given to it. */
  record Variable(Term value, String type, Span at) implements Term {}

  /** {@code column(+)}. */
  record OuterMark(Path column, Span at) implements Term {}

  /** An aggregate with {@code KEEP (DENSE_RANK FIRST ORDER BY ...)}, or with LAST. */
  record Keep(Term aggregate, boolean last, List<SortSyntax> orderBy, Span at) implements Term {}

  /** Several values in brackets. */
  record Row(List<Term> fields, Span at) implements Term {}

  /** A query in brackets; its span includes them. */
  record Subquery(QuerySyntax query, Span at) implements Term {}

  record Exists(QuerySyntax query, Span at) implements Term {}

  record Lambda(List<Word> parameters, Term body, Span at) implements Term {}

  /**
   * A form that only its own dialect knows.
   *
   * @param what a phrase, such as "COLLATE"
   * @param holes the expressions inside it, in order; the text around them is kept
   * @param isTerm whether no operator can split it
   * @param aggregate the name of the function, if this is a call with no window; else empty
   * @param labels if names for its arguments are all that is odd about it: each one, or empty text
   */
  record Native(
      String what,
      List<Term> holes,
      boolean isTerm,
      String aggregate,
      @Nullable WindowSyntax over,
      List<String> labels,
      Span at)
      implements Term {
    public Native(String what, List<Term> holes, boolean isTerm, Span at) {
      this(what, holes, isTerm, "", null, List.of(), at);
    }

    /** The form's own text, with a hole in the place of each expression. */
    public Template template() {
      String source = at.source().text();
      List<String> texts = new ArrayList<>(holes.size() + 1);
      int from = at.start();
      for (Term hole : holes) {
        texts.add(source.substring(from, hole.at().start()));
        from = hole.at().end();
      }
      texts.add(source.substring(from, at.end()));
      return Template.around(texts, isTerm);
    }
  }

  /** A call with no clauses, and the name of each argument; empty text where it has none. */
  record Labelled(String name, List<Term> args, List<String> labels) {
    /** The term as such a call; null if it is anything else. */
    public static @Nullable Labelled of(Term term) {
      if (term instanceof Call call && call.clauses().equals(CallClauses.NONE)) {
        return new Labelled(call.name(), call.args(), Collections.nCopies(call.args().size(), ""));
      }
      return term instanceof Native form && !form.labels().isEmpty()
          ? new Labelled(form.aggregate(), form.holes(), form.labels())
          : null;
    }
  }

  /** Jinja that writes SQL, in one branch of a model. */
  record Macro(String sql, Verbatim.Role role, Span at) implements Term {}

  /** A cast to the type that a macro writes. */
  record MacroCast(Term arg, String type, Span at) implements Term {}

  /** A constant that is filled in later. */
  record Supplied(Placeholder value, Span at) implements Term {}

  /** Text with Jinja in it. */
  record Kept(Unread cause, Span at) implements Term {}

  /**
   * A star in a select list.
   *
   * @param renamed pairs of an old name, as a path, and the new one
   */
  record Star(
      List<Word> qualifier,
      List<Path> except,
      List<SelectSyntax.Item> replace,
      List<SelectSyntax.Item> renamed,
      Span at)
      implements Term {}
}
