package dev.tenon.compiler.schema;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.syntax.DdlSyntax;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables that a DDL script leaves. */
public final class DdlTables implements DdlSyntax.Listener {
  private static final Pattern LOWER_CASE_WORD = Pattern.compile("[a-z_][a-z0-9_]*");

  private static final Set<String> CODE_POINT_COLLATIONS = Set.of("c", "posix", "ucs_basic");

  private static final class Draft {
    List<Name> path;
    final List<Column> columns = new ArrayList<>();
    final Set<String> taken = new HashSet<>();
    boolean open;
    boolean dropped;

    Draft(List<Name> path) {
      this.path = path;
    }
  }

  private final List<Draft> drafts = new ArrayList<>();
  private final Map<String, List<Draft>> byLastName = new HashMap<>();
  private Draft current = new Draft(List.of());
  private boolean creating;
  private Name lastColumn = Name.plain("");

  private DdlTables() {}

  public static Catalog read(SourceText source) {
    DdlTables script = new DdlTables();
    if (DdlSyntax.read(source, script) && script.drafts.isEmpty()) {
      throw new TenonException(
          ErrorCode.INVALID_SCHEMA,
          "this schema has no table; write CREATE TABLE name (column TYPE, ...)",
          source.span(0, 0));
    }
    Catalog.Builder catalog = Catalog.builder();
    for (Draft draft : script.drafts) {
      if (!draft.dropped) {
        catalog.table(
            new Table(
                draft.path, new Columns(draft.columns, draft.open || draft.columns.isEmpty())));
      }
    }
    return catalog.build();
  }

  /** Dumps quote every name, so a word in lower case is taken to be a plain one. */
  private static Name name(Word word) {
    return new Name(word.text(), word.quoted() && !LOWER_CASE_WORD.matcher(word.text()).matches());
  }

  private static List<Name> path(List<Word> words) {
    return words.stream().map(DdlTables::name).toList();
  }

  private static String identity(Name name) {
    return name.exact() ? name.text() : name.key();
  }

  private List<Draft> named(List<Name> path) {
    return byLastName.computeIfAbsent(path.get(path.size() - 1).key(), key -> new ArrayList<>(1));
  }

  /** The latest table of that name. */
  private @Nullable Draft find(List<Name> path, boolean whole) {
    Draft found = null;
    for (Draft draft : named(path)) {
      boolean comparable = !whole || draft.path.size() == path.size();
      found = !draft.dropped && comparable && Catalog.score(path, draft.path) > 0 ? draft : found;
    }
    return found;
  }

  @Override
  public void create(List<Word> words, boolean replace, boolean ifMissing) {
    current = new Draft(path(words));
    creating = true;
    Draft earlier = replace || ifMissing ? find(current.path, true) : null;
    if (earlier != null) {
      (ifMissing ? current : earlier).dropped = true;
    }
    drafts.add(current);
    named(current.path).add(current);
  }

  @Override
  public boolean alter(List<Word> words) {
    Draft found = find(path(words), false);
    current = found == null ? current : found;
    creating = false;
    return found != null;
  }

  @Override
  public void drop(List<Word> words) {
    Draft found = find(path(words), true);
    if (found != null) {
      found.dropped = true;
    }
  }

  @Override
  public void addColumn(Word word, String type) {
    Name name = name(word);
    lastColumn = name;
    if (current.taken.add(identity(name))) {
      current.columns.add(new Column(name, type(word, type)));
    } else if (creating) {
      throw new TenonException(
          ErrorCode.INVALID_SCHEMA,
          Catalog.dotted(current.path) + " has two columns called " + name + "; remove one",
          word.at());
    }
  }

  private static SqlType type(Word column, String text) {
    SqlType type = text.isEmpty() ? SqlType.UNKNOWN : TypeNames.parseLenient(text);
    if (type.kind() != SqlType.Kind.OTHER) {
      return type;
    }
    String[] words = type.spelling().replaceAll("\\([^)]*\\)", "").split(" +", -1);
    if (words.length > 2 && isKnown(words[0]) && isKnown(words[words.length - 1])) {
      throw new TenonException(
          ErrorCode.INVALID_SCHEMA,
          "the type of " + column.text() + " runs on into the next column; put a comma after it",
          column.at());
    }
    return type;
  }

  private static boolean isKnown(String type) {
    return TypeNames.parseLenient(type).kind() != SqlType.Kind.OTHER;
  }

  @Override
  public void changeColumn(Word word, Word newName, String type) {
    lastColumn = name(newName);
    current.columns.replaceAll(
        column ->
            column.name().matches(name(word))
                ? new Column(name(newName), type.isEmpty() ? column.type() : type(word, type))
                : column);
    current.taken.remove(identity(name(word)));
    current.taken.add(identity(name(newName)));
  }

  @Override
  public void collate(String collation) {
    if (CODE_POINT_COLLATIONS.contains(collation.toLowerCase(Locale.ROOT))) {
      current.columns.replaceAll(
          column ->
              column.name().equals(lastColumn)
                  ? new Column(column.name(), column.type().inCodePointOrder())
                  : column);
    }
  }

  @Override
  public void dropColumn(Word word) {
    current.columns.removeIf(column -> column.name().matches(name(word)));
    current.taken.remove(identity(name(word)));
  }

  @Override
  public void rename(List<Word> words) {
    named(current.path).remove(current);
    List<Name> path =
        new ArrayList<>(
            words.size() > 1 ? List.of() : current.path.subList(0, current.path.size() - 1));
    path.addAll(path(words));
    current.path = path;
    named(path).add(current);
  }

  @Override
  public void hasMoreColumns() {
    current.open = true;
  }
}
