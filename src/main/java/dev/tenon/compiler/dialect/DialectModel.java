package dev.tenon.compiler.dialect;

import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** All that a dialect's file says. The compiler reads this, and never a dialect's name. */
public final class DialectModel extends Dialect {
  private static final Map<String, DialectModel> LOADED = new ConcurrentHashMap<>();

  private final String name;
  private final String engine;
  private final Set<Feature> features;
  private final Map<Section, Map<String, Fragment>> sections;
  private final About about;
  private final SyntaxRules syntax;
  private final NameRules naming;
  private final TextRules text;
  private final ValueRules values;
  private final JoinRules joins;
  private final QueryRules queries;
  private final CallRules calls;
  private final CastRules casts;
  private final JdbcRules jdbc;

  private final Map<Class<?>, Object> tables = new ConcurrentHashMap<>();

  DialectModel(String name, String engine, DialectSettings settings) {
    this.name = name;
    this.engine = engine;
    this.features = settings.features;
    this.sections = settings.sections;
    this.about = settings.bind(About.class);
    this.syntax = settings.bind(SyntaxRules.class);
    this.naming = settings.bind(NameRules.class);
    this.text = settings.bind(TextRules.class);
    this.values = settings.bind(ValueRules.class);
    this.joins = settings.bind(JoinRules.class);
    this.queries = settings.bind(QueryRules.class);
    this.calls = settings.bind(CallRules.class);
    this.casts = settings.bind(CastRules.class);
    this.jdbc = settings.bind(JdbcRules.class);
  }

  public static DialectModel of(Dialect dialect) {
    return (DialectModel) dialect;
  }

  public static DialectModel of(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    if (!names().contains(key)) {
      throw new TenonException(
          ErrorCode.UNKNOWN_DIALECT, "no dialect " + name + Suggestions.forName(name, names()));
    }
    return LOADED.computeIfAbsent(key, DialectFile::builtIn);
  }

  /** The root of every dialect, whose rules hold for the calls that Tenon itself makes. */
  public static DialectModel standard() {
    return LOADED.computeIfAbsent(DialectFile.ROOT, DialectFile::builtIn);
  }

  public static DialectModel parse(SourceText source) {
    return DialectFile.ofUser(source);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isReadable() {
    return !about.targetOnly();
  }

  /** Whether the two describe one engine, so that what is valid in either runs on both. */
  public boolean isSameEngine(DialectModel other) {
    return engine.equals(other.engine);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public About about() {
    return about;
  }

  public SyntaxRules syntax() {
    return syntax;
  }

  public NameRules naming() {
    return naming;
  }

  public TextRules text() {
    return text;
  }

  public ValueRules values() {
    return values;
  }

  public JoinRules joins() {
    return joins;
  }

  public QueryRules queries() {
    return queries;
  }

  public CallRules calls() {
    return calls;
  }

  public CastRules casts() {
    return casts;
  }

  public JdbcRules jdbc() {
    return jdbc;
  }

  /** The section's entries, a parent's first, each with its place in its file. */
  public Map<String, Fragment> entries(Section section) {
    return Collections.unmodifiableMap(sections.getOrDefault(section, Map.of()));
  }

  /** Whether the word, in lower case, needs quotes to be a name. */
  public boolean isReserved(String word) {
    return naming.reserved().contains(word);
  }

  /** A lookup table that another stage builds from this dialect's entries, built once. */
  public <T> T table(Class<T> type, Function<DialectModel, T> build) {
    Object table = tables.get(type);
    if (table == null) {
      table = build.apply(this);
      tables.putIfAbsent(type, table);
    }
    return type.cast(table);
  }
}
