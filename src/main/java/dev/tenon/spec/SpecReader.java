package dev.tenon.spec;

import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a spec's text. What an unfinished spec merely lacks is left for the binder to report. */
final class SpecReader {
  static final List<String> SPEC_KEYS =
      List.of(
          "$schema",
          "version",
          "name",
          "description",
          "like",
          "inputs",
          "simple",
          "advanced",
          "naming",
          "expect",
          "compare");
  static final List<String> SIMPLE_KEYS =
      List.of("type", "match", "by", "take", "once", "passes", "output");
  static final List<String> PASS_KEYS = List.of("name", "match", "take", "once");
  static final List<String> COMPARE_KEYS = List.of("except", "within");
  static final List<String> MATCH_KEYS =
      List.of("left", "op", "right", "ignore", "within", "similar");
  static final List<String> OUTPUT_KEYS =
      List.of(
          "column",
          "as",
          "type",
          "except",
          "prefix",
          "rename",
          "retype",
          "rest",
          "optional",
          "or_null");
  static final List<String> ADVANCED_KEYS = List.of("dialect", "joins", "where", "expressions");
  static final List<String> STEP_KEYS =
      List.of("input", "type", "condition", "using", "match", "by", "take", "once", "passes");
  static final List<String> NAMING_KEYS = List.of("right_prefix", "prefix_when", "keys", "shape");
  static final List<String> EXPECT_KEYS = List.of("relationship", "no_rejects", "max_rows");

  private static final Pattern BARE_OPERATOR = Pattern.compile("\\bop\\s*:\\s*(!=|>=?)");
  private static final Pattern BARE_STAR = Pattern.compile("(^\\s*-|[\\[,:])\\s*\\*");

  private final @Nullable Path file;
  private final @Nullable Like like;

  private SpecReader(@Nullable Path file, @Nullable Like like) {
    this.file = file;
    this.like = like;
  }

  static JoinSpec read(SourceText source, @Nullable Path file) {
    String text = source.text();
    String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
    // JSON allows tabs around its outermost braces, where YAML does not.
    boolean braced = unmarked.stripLeading().startsWith("{");
    int start = braced ? unmarked.indexOf('{') : 0;
    String rest = braced ? unmarked.substring(start).stripTrailing() : unmarked;
    SourceText bare =
        new SourceText(source.name(), unmarked.substring(0, start).replace('\t', ' ') + rest);
    YamlNode root;
    try {
      root = Yaml.read(bare, ErrorCode.INVALID_SPEC);
    } catch (TenonException e) {
      throw withQuotingFix(e);
    }
    return spec(Place.root(root), file);
  }

  /**
   * YAML gives {@code >}, {@code !} and {@code *} meanings of its own, which a spec never wants.
   */
  private static TenonException withQuotingFix(TenonException failure) {
    Diagnostic problem = failure.diagnostics().get(0);
    Span at = problem.at();
    if (!at.isKnown() || problem.code() == ErrorCode.LIMIT_EXCEEDED) {
      return failure;
    }
    String line = at.source().text().lines().skip(at.line() - 1L).findFirst().orElse("");
    Matcher operator = BARE_OPERATOR.matcher(line);
    if (operator.find()) {
      String message = "YAML reads a bare %s as its own syntax; put it in quotes: op: \"%1$s\"";
      return new TenonException(ErrorCode.INVALID_SPEC, message.formatted(operator.group(1)), at);
    }
    if (problem.code() == ErrorCode.SYNTAX && BARE_STAR.matcher(line).find()) {
      return new TenonException(
          ErrorCode.INVALID_SPEC, "YAML reads a bare * as an alias; put it in quotes: \"*\"", at);
    }
    return failure;
  }

  static JoinSpec spec(Place root, @Nullable Path file) {
    if (!Fields.node(root).isMapping()) {
      throw root.invalid("this is not a join spec; a spec has the keys version and inputs");
    }
    // A later version may have keys that this one lacks, so its number is the better message.
    YamlNode version = root.at("version").node();
    if (version != null && !Fields.text(root.at("version")).equals("1")) {
      throw root.at("version")
          .invalid("this Tenon does not read version " + version.text() + "; write version: 1");
    }
    Fields fields = new Fields(root, SPEC_KEYS);
    return new SpecReader(file, fields.choice("like", Like.class)).spec(fields).place(root).build();
  }

  private JoinSpec.Builder spec(Fields fields) {
    JoinSpec.Builder builder =
        JoinSpec.builder()
            .file(file)
            .like(like)
            .name(fields.name("name"))
            .description(fields.text("description"))
            .inputs(fields.list("inputs", place -> InputReader.read(place, file)));
    if (fields.has("simple") && fields.has("advanced")) {
      throw fields.at("advanced").invalid("a spec has simple or advanced, not both; remove one");
    }
    if (fields.has("advanced")) {
      builder.advanced(advanced(new Fields(fields.at("advanced"), ADVANCED_KEYS)));
    } else if (fields.has("simple")) {
      builder.simple(simple(new Fields(fields.at("simple"), SIMPLE_KEYS)));
    }
    if (fields.has("naming")) {
      builder.naming(naming(new Fields(fields.at("naming"), NAMING_KEYS)));
    }
    if (fields.has("expect")) {
      builder.expect(expect(new Fields(fields.at("expect"), EXPECT_KEYS)));
    }
    if (fields.mentions("compare")) {
      builder.compare(
          fields.has("compare")
              ? compare(new Fields(fields.at("compare"), COMPARE_KEYS))
              : Compare.ALL);
    }
    return builder;
  }

  private Simple simple(Fields fields) {
    String typed = Objects.requireNonNullElse(fields.text("type"), "inner");
    JoinType type = JoinType.find(typed);
    if (type == null) {
      List<String> known =
          JoinType.portable().stream().filter(JoinType::fitsSimple).map(JoinType::words).toList();
      throw fields
          .at("type")
          .invalid("Simple mode has no join type " + typed + Suggestions.forName(typed, known));
    }
    return new Simple(
        type,
        fields.list("match", this::match),
        byPosition(fields),
        fields.list("output", SpecReader::output),
        lookup(fields));
  }

  private Lookup lookup(Fields fields) {
    return new Lookup(take(fields), fields.flag("once"), fields.list("passes", this::pass));
  }

  private Pass pass(Place place) {
    Fields fields = new Fields(place, PASS_KEYS);
    return new Pass(
        fields.nameOrEmpty("name"),
        fields.list("match", this::match),
        take(fields),
        fields.flag("once"));
  }

  private static Take take(Fields fields) {
    return Objects.requireNonNullElse(fields.choice("take", Take.class), Take.ALL);
  }

  private static Tolerance tolerance(Place place) {
    return Fields.read(place, node -> Tolerance.parse(node.text()));
  }

  private static Compare compare(Fields fields) {
    return new Compare(fields.names("except"), fields.pairs("within", SpecReader::tolerance));
  }

  private static boolean byPosition(Fields fields) {
    String by = fields.text("by");
    if (by != null && !by.equalsIgnoreCase("position")) {
      throw fields.at("by").invalid("by can only be position; to join on columns, use match");
    }
    return by != null;
  }

  private Match match(Place place) {
    if (!Fields.node(place).isMapping()) {
      String both = Fields.text(place);
      return Match.of(both, JoinSpec.defaultOp(like), both);
    }
    Fields fields = new Fields(place, MATCH_KEYS);
    Match row =
        new Match(
            fields.nameOrEmpty("left"),
            Match.Op.EQ,
            fields.nameOrEmpty("right"),
            Set.copyOf(
                fields.list(
                    "ignore", at -> Fields.read(at, node -> node.choice(Match.Ignore.class)))),
            fields.has("within") ? tolerance(fields.at("within")) : null,
            fields.has("similar")
                ? Fields.read(fields.at("similar"), node -> Match.similarity(node.text()))
                : null);
    return row.withOp(fields.mentions("op") ? op(fields.at("op")) : row.usualOp(like));
  }

  private static Match.Op op(Place place) {
    String symbol = Fields.text(place).strip();
    Match.Op op = Match.Op.find(symbol);
    if (op != null) {
      return op;
    }
    if (symbol.isEmpty() || Fields.node(place).at().text().startsWith(">")) {
      throw place.invalid(
          "op is empty, which is what a bare > or != becomes in YAML; put it in quotes: op: \">\"");
    }
    throw place.invalid("no operator " + symbol + "; choose from =, !=, <, <=, >, >=, <=>");
  }

  static Output output(Place place) {
    if (!Fields.node(place).isMapping()) {
      return Output.of(Fields.text(place));
    }
    if (place.at("type").node() != null) {
      Fields.type(place.at("type"));
    }
    Fields fields = new Fields(place, OUTPUT_KEYS);
    return new Output(
        fields.nameOrEmpty("column"),
        fields.name("as"),
        fields.text("type"),
        fields.names("except"),
        fields.name("prefix"),
        fields.pairs("rename", Fields::text),
        fields.pairs("retype", Fields::type),
        fields.flag("rest"),
        fields.flag("optional"),
        fields.flag("or_null"));
  }

  private Advanced advanced(Fields fields) {
    return new Advanced(
        Objects.requireNonNullElse(fields.text("dialect"), Advanced.DEFAULT_DIALECT),
        fields.list("joins", this::step),
        fields.text("where"),
        fields.list("expressions", SpecReader::expression));
  }

  private Step step(Place place) {
    Fields fields = new Fields(place, STEP_KEYS);
    return new Step(
        fields.nameOrEmpty("input"),
        Objects.requireNonNullElse(fields.text("type"), "inner"),
        fields.text("condition"),
        fields.names("using"),
        fields.list("match", this::match),
        byPosition(fields),
        lookup(fields));
  }

  private static Expression expression(Place place) {
    return Fields.node(place).isMapping() ? output(place) : Expression.sql(Fields.text(place));
  }

  private static Naming naming(Fields fields) {
    return new Naming(
        fields.name("right_prefix"),
        fields.choice("prefix_when", Naming.PrefixWhen.class),
        fields.choice("keys", Naming.Keys.class),
        fields.choice("shape", Naming.Shape.class));
  }

  private static Expect expect(Fields fields) {
    String maxRows = fields.text("max_rows");
    if (maxRows != null && !maxRows.matches("\\d{1,18}")) {
      throw fields.at("max_rows").invalid("expected a whole number here, such as 1000000");
    }
    return new Expect(
        fields.choice("relationship", Expect.Relationship.class),
        fields.names("no_rejects"),
        maxRows == null ? null : Long.valueOf(maxRows));
  }
}
