package dev.tenon.compiler.bind;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Feature;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.Unread;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all parts of the binder share during one statement. */
final class Binding {
  final DialectModel dialect;
  final Catalog catalog;
  final SqlBinder.@Nullable Tables tables;

  /** Whether a spec's rules hold, under which no meaning is left to the engine. */
  final boolean isSpec;

  /** Why the query being bound has to be kept as text, if it has. */
  @Nullable Unread kept;

  /** Characters that repeating aliases and operands has added to the query. */
  long repeated;

  /** How many queries around the one being bound are kept as text. */
  int readings;

  /**
   * Whether a CTE that makes no sense is kept as text. In a dbt model with no schema, one must not
   * hide the file's other joins.
   */
  boolean keepsFaultyCtes;

  /** How many CTEs stand around the query being bound. */
  int ctes;

  /** Whether names that cannot be found are let through, in a second reading of a faulty select. */
  boolean lenient;

  /** The FROM items that are tables, and not subqueries or CTEs. */
  final List<Range> storedTables = new ArrayList<>();

  /** Whether this is one branch of a model. */
  boolean isBranch;

  private int madeUpAliases;

  Binding(
      DialectModel dialect, Catalog catalog, SqlBinder.@Nullable Tables tables, boolean isSpec) {
    this.dialect = dialect;
    this.catalog = catalog;
    this.tables = tables;
    this.isSpec = isSpec;
  }

  boolean reads(Feature feature) {
    return dialect.has(feature);
  }

  /** A quoted name that the source would also find without its quotes is a plain one. */
  Name name(Word word) {
    String text = word.text();
    if (word.hasJinja() && isBranch) {
      return Name.template(text, word.quoted());
    }
    boolean exact =
        word.quoted()
            && (!isOneWord(text)
                || (dialect.has(NameFeature.QUOTES_KEEP_CASE) && !fold(text).equals(text)));
    return new Name(text, exact);
  }

  List<Name> names(List<Word> words) {
    if (words.size() < 2) {
      return words.isEmpty() ? List.of() : List.of(name(words.get(0)));
    }
    List<Name> names = new ArrayList<>(words.size());
    for (Word word : words) {
      names.add(name(word));
    }
    return names;
  }

  private static boolean isOneWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 127 || !(Character.isLetter(c) || c == '_' || (i > 0 && Character.isDigit(c)))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private String fold(String text) {
    return dialect.naming().fold().apply(text);
  }

  /** A key that is equal for names that the source takes to be one. */
  String identity(Name name) {
    if (!dialect.has(NameFeature.QUOTES_KEEP_CASE)) {
      return name.key();
    }
    return name.exact() ? name.text() : fold(name.text());
  }

  /** The column of that name. Of two that differ only in case, it is the one the source takes. */
  @Nullable Column find(Columns columns, Name name) {
    Column found = columns.find(name);
    if (found != null && (found.name().exact() || name.exact()) && !found.name().equals(name)) {
      for (Column twin : columns.findAll(name)) {
        if (identity(twin.name()).equals(identity(name))) {
          return twin;
        }
      }
    }
    return found;
  }

  /** An alias for a FROM item that has none. */
  Name madeUpAlias(String stem) {
    return Name.plain(stem + "_" + ++madeUpAliases);
  }

  /** Keeps the query as text, and gives what stands for this part in its reading. */
  Verbatim keep(String why, Span at) {
    kept = kept == null ? new Unread(why, at) : kept;
    return partial(new Unread(why, at));
  }

  /** It is never written, so it needs no text; a block's may be most of the file. */
  static Verbatim partial(Unread cause) {
    return new Verbatim("", cause.why(), cause.at(), null, true);
  }

  /** Counts text that the plan holds once more. Nested repeats could otherwise grow without end. */
  void repeat(long characters, Span at) {
    repeated += characters;
    if (repeated > Limits.TEXT) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "written out, this would be longer than "
              + (Limits.TEXT >> 20)
              + " MB; work out the repeated part in a CTE",
          at);
    }
  }

  static TenonException invalid(String message, Span at) {
    return new TenonException(ErrorCode.INVALID_QUERY, message, at);
  }
}
