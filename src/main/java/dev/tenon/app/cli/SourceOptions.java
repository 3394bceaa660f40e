package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.files.DataFiles;
import dev.tenon.run.FileSchemas;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how a spec or SQL file is read. */
final class SourceOptions {
  /** Reads the value of {@code --source-text}. */
  static final class SourceRule implements ITypeConverter<SourceTextRule> {
    @Override
    public SourceTextRule convert(String value) {
      return switch (value.toLowerCase(Locale.ROOT)) {
        case "exact" -> SourceTextRule.EXACT;
        case "ignore-case" -> SourceTextRule.IGNORE_CASE;
        default -> throw new TypeConversionException("expected exact or ignore-case");
      };
    }
  }

  /** The values of {@code --target-text}. */
  enum TargetCollation {
    EXACT,
    NATIVE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--from",
      order = 50,
      paramLabel = "DIALECT",
      completionCandidates = Dialects.class,
      converter = Dialects.Converter.class,
      description = "The dialect of SQL files; duckdb by default.")
  private @Nullable Dialect from;

  @Option(
      names = "--schema",
      order = 51,
      paramLabel = "FILE|URL",
      description =
          "CREATE TABLE statements, dbt YAML or a folder of it, catalog.json, or a JDBC URL. Repeatable.")
  private List<String> schemas = new ArrayList<>();

  @Option(
      names = "--join",
      order = 52,
      paramLabel = "NAME",
      description = "One join of a larger query, by the name that analyze shows.")
  private @Nullable String join;

  @Option(
      names = "--input",
      order = 53,
      paramLabel = "NAME=FILE|TABLE",
      description = "Supplies or replaces an input, by its alias or table name. Repeatable.")
  private Map<String, String> inputs = new LinkedHashMap<>();

  @Option(
      names = "--input-option",
      order = 53,
      paramLabel = "NAME.OPTION=VALUE",
      description =
          "How to read the file of an --input, or of a path in SQL text, as in sales.decimal=, or a.xlsx.sheet=May. Repeatable.")
  private List<String> inputOptions = new ArrayList<>();

  @Option(
      names = "--source-text",
      order = 54,
      paramLabel = "RULE",
      converter = SourceRule.class,
      description =
          "How the source compares or orders text, where its collation decides: exact or ignore-case.")
  private SourceTextRule sourceText = SourceTextRule.UNSTATED;

  @Option(
      names = "--target-text",
      order = 55,
      paramLabel = "RULE",
      description = "exact (the default), or native to accept the target's own collation.")
  private TargetCollation targetText = TargetCollation.EXACT;

  @Option(
      names = "--keep-function",
      order = 56,
      split = ",",
      paramLabel = "NAME",
      description = "A function that Tenon does not know and that the target has too. Repeatable.")
  private List<String> keptFunctions = new ArrayList<>();

  @Option(
      names = "--assume-types",
      order = 57,
      description = "Take values of unknown type for the usual ones, in place of refusing.")
  private boolean assumeTypes;

  @Option(
      names = "--keep-macros",
      order = 58,
      description = "A dbt project's own macros exist for the target too.")
  private boolean keepsMacros;

  private final Set<String> usedInputs = new HashSet<>();
  private boolean amongOthers;
  private @Nullable Tenon tenon;

  /** The dialect of SQL files. */
  Dialect from() {
    return from == null ? Dialect.of("duckdb") : from;
  }

  /** The values of {@code --input}, by name. */
  Map<String, String> inputs() {
    return inputs;
  }

  /** The compiler that these options describe. The first call reads the schema. */
  Tenon tenon() throws IOException {
    if (tenon == null) {
      Tenon made = withoutInputs();

      for (var input : sources().entrySet()) {
        made = made.withInput(input.getKey(), input.getValue());
      }
      tenon = made;
    }
    return tenon;
  }

  /** As {@link #tenon()}, but with no input replaced. */
  Tenon withoutInputs() throws IOException {
    return Tenon.create(Schemas.read(schemas))
        .withResolver(FileSchemas.asInRuns())
        .withNativeTargetText(targetText == TargetCollation.NATIVE)
        .withSourceText(sourceText)
        .withAssumedTypes(assumeTypes)
        .withKeptMacros(keepsMacros)
        .withKeptFunctions(keptFunctions);
  }

  List<String> keptFunctions() {
    return keptFunctions;
  }

  /** The file's plan, narrowed by {@code --join}. */
  JoinPlan plan(SourceFile file) throws IOException {
    return plan(file, tenon());
  }

  /** As above, by a compiler derived from {@link #tenon()}, such as one with another resolver. */
  JoinPlan plan(SourceFile file, Tenon compiler) {
    return chosen(
        file.isSpec()
            ? compiler.plan(JoinSpec.parse(file.source(), file.path()))
            : compiler.parse(file.source(), from()));
  }

  /** The join that {@code --join} names, or else the plan itself. */
  JoinPlan chosen(JoinPlan plan) {
    usedInputs.addAll(plan.replacedInputs());
    if (!amongOthers && !sources().isEmpty()) {
      requireInputsUsed(Suggestions.forName(String.join(", ", sources().keySet()), plan.aliases()));
    }
    return join == null ? plan : plan.join(join);
  }

  /** The joins of a plan made here: the one that {@code --join} names, or else all. */
  List<JoinPlan> joins(JoinPlan plan) {
    return join == null ? plan.joins() : List.of(plan);
  }

  /** The FILE arguments. The search of a folder leaves out the schema and earlier output. */
  SourceFiles files(List<Path> arguments, Predicate<Path> earlierOutput, Report report) {
    List<Path> schemaFiles =
        schemas.stream()
            .filter(schema -> !Schemas.isUrl(schema))
            .map(schema -> Folders.absolute(Path.of(schema)))
            .toList();
    return new SourceFiles(arguments, earlierOutput.or(schemaFiles::contains), report);
  }

  /** Acts on each file. Among several, an {@code --input} need only fit one of them. */
  void forEach(SourceFiles files, SourceFiles.Action action) throws IOException {
    tenon();
    amongOthers = files.paths().size() > 1;
    files.forEach(action);
    if (amongOthers) {
      files.report().attempt(null, () -> requireInputsUsed(""));
    }
  }

  /** What {@code --input} and {@code --input-option} say of each name. */
  Map<String, Source> sources() {
    Map<String, Source> sources = new LinkedHashMap<>();
    inputs.forEach((name, value) -> sources.put(name, fileOrTable(value)));
    for (String option : inputOptions) {
      String[] sides = option.split("=", 2);
      String name = StringUtils.substringBeforeLast(sides[0], ".");
      if (sides.length < 2
          || !(sources.computeIfAbsent(name, SourceOptions::fileOrTable)
              instanceof Source.File file)) {
        throw new TenonException(
            ErrorCode.UNKNOWN_INPUT,
            "--input-option takes NAME.OPTION=VALUE, where NAME is that of an --input file or a path in the SQL, and not "
                + option);
      }
      String key = StringUtils.substringAfterLast(sides[0], ".").replace('-', '_');
      sources.put(name, new Source.File(file.path(), file.options().with(key, sides[1])));
    }
    return sources;
  }

  static boolean looksLikeFile(String value) {
    boolean isPath = !value.contains("\"") && StringUtils.containsAny(value, '/', '\\', '*');
    return isPath || DataFiles.isDataFileName(value) || value.endsWith(".txt");
  }

  private static Source fileOrTable(String value) {
    return looksLikeFile(value)
        ? new Source.File(value, FileOptions.NONE)
        : new Source.Table(value);
  }

  private void requireInputsUsed(String hint) {
    for (String name : sources().keySet()) {
      if (!usedInputs.contains(name)) {
        throw new TenonException(
            ErrorCode.UNKNOWN_INPUT, "--input " + name + " is no input's alias or table" + hint);
      }
    }
  }
}
