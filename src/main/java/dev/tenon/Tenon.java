package dev.tenon;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.CompilerSettings;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/** The compiler. Immutable, and safe to share between threads. */
public final class Tenon {
  private final Catalog catalog;
  private final Resolver resolver;
  private final SourceTextRule sourceText;
  private final TargetOptions options;
  private final Map<String, Source> inputs;

  private Tenon(
      Catalog catalog,
      Resolver resolver,
      SourceTextRule sourceText,
      TargetOptions options,
      Map<String, Source> inputs) {
    this.catalog = catalog;
    this.resolver = resolver;
    this.sourceText = sourceText;
    this.options = options;
    this.inputs = inputs;
  }

  /** A compiler that knows no tables and opens no files. */
  public static Tenon create() {
    return create(Catalog.empty());
  }

  public static Tenon create(Catalog catalog) {
    return new Tenon(
        catalog, Resolver.NONE, SourceTextRule.UNSTATED, TargetOptions.DEFAULT, Map.of());
  }

  public Catalog catalog() {
    return catalog;
  }

  public Resolver resolver() {
    return resolver;
  }

  public Tenon withCatalog(Catalog other) {
    return new Tenon(other, resolver, sourceText, options, inputs);
  }

  /** Lets compiling read other specs, and learn the columns of files. */
  public Tenon withResolver(Resolver other) {
    return new Tenon(catalog, other, sourceText, options, inputs);
  }

  /** States how SQL text compares text, where that depends on its database's collation. */
  public Tenon withSourceText(SourceTextRule rule) {
    return new Tenon(catalog, resolver, rule, options, inputs);
  }

  /** Whether the target's own collation will do, so that the SQL has no correction for it. */
  public Tenon withNativeTargetText(boolean accepted) {
    return with(options.withNativeText(accepted));
  }

  /**
   * Takes operands of unknown type for numbers, and those cast to text for text, integers or dates.
   * Without it, SQL that would give other rows for another type is refused.
   */
  public Tenon withAssumedTypes(boolean assumed) {
    return with(options.withAssumedTypes(assumed));
  }

  /** Names the functions that Tenon does not know, and that exist on both source and target. */
  public Tenon withKeptFunctions(Collection<String> names) {
    Set<String> kept =
        names.stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());
    return with(options.withKeptFunctions(kept));
  }

  /**
   * Says whether a dbt project's own macros exist for the target too, so that calls of them can
   * stay.
   */
  public Tenon withKeptMacros(boolean kept) {
    return with(options.withKeptMacros(kept));
  }

  /**
   * Gives a database, a schema or a table another name in the SQL that is written. Either name may
   * have dots, and a part in double quotes is exact.
   */
  public Tenon withRenamed(String oldName, String newName) {
    return with(options.withRenames(options.renames().with(oldName, newName)));
  }

  private Tenon with(TargetOptions other) {
    return new Tenon(catalog, resolver, sourceText, other, inputs);
  }

  /**
   * Supplies or replaces an input, by its alias or its table's name, in SQL text and in specs. A
   * table's name also counts in the specs that {@code from} reaches. {@link
   * JoinPlan#replacedInputs} tells which names were found.
   *
   * @param source for SQL text, a table or a file. A file's path starts from the working folder.
   */
  public Tenon withInput(String name, Source source) {
    Map<String, Source> more = new LinkedHashMap<>(inputs);
    more.put(
        name,
        source instanceof Source.File file
            ? new Source.File(Path.of(file.path()).toAbsolutePath().toString(), file.options())
            : source);
    return new Tenon(catalog, resolver, sourceText, options, Collections.unmodifiableMap(more));
  }

  /** Reads one SELECT, or one dbt model, with the meaning that its dialect gives it. */
  public JoinPlan parse(String sql, Dialect dialect) {
    return parse(new SourceText("<sql>", sql), dialect);
  }

  /** As {@link #parse(String, Dialect)}, with a name for errors to show. */
  public JoinPlan parse(SourceText sql, Dialect dialect) {
    return CompiledJoin.parse(settings(), sql, DialectModel.of(dialect));
  }

  /**
   * Binds a spec, and throws with every problem if it is wrong. A spec that only lacks its match
   * rows, a schema or a row order can be analyzed and converted; it throws when asked for SQL.
   */
  public JoinPlan plan(JoinSpec spec) {
    return CompiledJoin.bind(settings(), spec);
  }

  /** Takes a plan that Calcite's RelBuilder or SqlToRelConverter made. */
  public JoinPlan plan(RelNode rel) {
    return CompiledJoin.read(settings(), rel);
  }

  /** Every problem of a spec, each with its field; none if its plan is whole. */
  public List<Diagnostic> check(JoinSpec spec) {
    return CompiledJoin.check(settings(), spec);
  }

  /**
   * As {@link #check(JoinSpec)}, and for a spec that is whole, what the warehouse would refuse in
   * its result and its rejects.
   */
  public List<Diagnostic> check(JoinSpec spec, Dialect target) {
    List<Diagnostic> problems = check(spec);
    if (!problems.isEmpty()) {
      return problems;
    }
    JoinPlan plan = plan(spec);
    Set<Diagnostic> refusals = new LinkedHashSet<>();
    for (Port port : plan.rowPorts()) {
      try {
        plan.sql(target, port);
      } catch (TenonException refusal) {
        for (Diagnostic each : refusal.diagnostics()) {
          String field = each.at().field();
          refusals.add(each.field() == null && field != null ? each.inField(field) : each);
        }
      }
    }
    return List.copyOf(refusals);
  }

  /**
   * The columns that each input of a spec offers to its conditions and outputs, by alias and in the
   * inputs' order. The join may be unfinished. An input whose columns are not known has an open
   * list.
   */
  public Map<String, Columns> offeredColumns(JoinSpec spec) {
    return CompiledJoin.offeredColumns(settings(), spec);
  }

  private CompilerSettings settings() {
    return new CompilerSettings(catalog, resolver, sourceText, options, inputs);
  }
}
