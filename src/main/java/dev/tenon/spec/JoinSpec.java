package dev.tenon.spec;

import dev.tenon.diagnostic.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A join as a value. Two specs are equal if they say the same; where they came from plays no part.
 * A spec may be unfinished: {@code Tenon.check} lists what it lacks.
 */
public final class JoinSpec {
  private final Parts parts;
  private final @Nullable Path file;
  private final Place place;
  // Kept, since a spec written in place may be read twice at each level of a chain.
  private int hash;

  private record Parts(
      @Nullable String name,
      @Nullable String description,
      List<Input> inputs,
      @Nullable Simple simple,
      @Nullable Advanced advanced,
      @Nullable Like like,
      Naming naming,
      Expect expect,
      @Nullable Compare compare) {}

  private JoinSpec(Parts parts, @Nullable Path file, Place place) {
    this.parts = parts;
    this.file = file;
    this.place = place;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Reads YAML or JSON. Its relative paths start from the working folder. */
  public static JoinSpec parse(String text) {
    return parse(new SourceText("<spec>", text), null);
  }

  /** Reads YAML or JSON, given the file against which its relative paths are found. */
  public static JoinSpec parse(SourceText source, @Nullable Path file) {
    return SpecReader.read(source, file);
  }

  /** Reads a spec's file, in UTF-8 or with a byte-order mark. */
  public static JoinSpec read(Path file) {
    return parse(SpecFiles.text(file), file);
  }

  /** The {@code name} as written, or null; see {@link #title}. */
  public @Nullable String name() {
    return parts.name;
  }

  /** The name, else the file's name less its extensions, else {@code join}. */
  public String title() {
    return parts.name != null ? parts.name : file == null ? "join" : stem(file.toString());
  }

  /** A file's name less {@code .join.yaml}, {@code .join.json} or {@code .sql}. */
  public static String stem(String path) {
    return path.replaceFirst("(?s).*[/\\\\]", "")
        .replaceFirst("(?i)(?<=.)((\\.join)?\\.(ya?ml|json)|\\.sql)$", "");
  }

  public @Nullable String description() {
    return parts.description;
  }

  public List<Input> inputs() {
    return parts.inputs;
  }

  /** Each input's alias: its own, or in0, in1, ... (t0, t1, ... under {@code like: redivis}). */
  public List<String> aliases() {
    List<String> aliases = new ArrayList<>(parts.inputs.size());
    for (Input input : parts.inputs) {
      String alias = input.alias();
      aliases.add(
          alias != null ? alias : (parts.like == Like.REDIVIS ? "t" : "in") + aliases.size());
    }
    return Collections.unmodifiableList(aliases);
  }

  public @Nullable Simple simple() {
    return parts.simple;
  }

  public @Nullable Advanced advanced() {
    return parts.advanced;
  }

  public @Nullable Like like() {
    return parts.like;
  }

  /** The naming as written, without the defaults of {@link #like}. */
  public Naming naming() {
    return parts.naming;
  }

  public Expect expect() {
    return parts.expect;
  }

  /** What the port {@code changes} compares; null if the spec has no such port. */
  public @Nullable Compare compare() {
    return parts.compare;
  }

  /** The file that it was read from, or null. */
  public @Nullable Path file() {
    return file;
  }

  /** The root of its fields' places. */
  public Place place() {
    return place;
  }

  /** This spec as if a program had built it, so that errors are placed in each field's own text. */
  public JoinSpec withoutPlaces() {
    return new JoinSpec(parts, file, Place.NOWHERE);
  }

  /** A path of this spec, as seen from the working folder. */
  public Path resolve(String path) {
    return SpecFiles.resolve(file, path);
  }

  /**
   * The table that one of its files compiles to. That is the file's stem, with its sheet, folders
   * or extension too where another of the spec's files has the same stem.
   */
  public String tableOf(Source.File input) {
    return FileTables.name(input, this);
  }

  /** The same join, to be saved as another file: its relative paths are rebased. */
  public JoinSpec movedTo(Path newFile) {
    return SpecFiles.moved(this, newFile);
  }

  /** Whether {@link #withInput} would find an input of that name. */
  public boolean hasInput(String name) {
    return Replacement.finds(this, name);
  }

  /**
   * This spec with another source for the input of that alias, or else for every input that reads
   * the table of that name. The inputs keep their aliases, columns, order and select list. A
   * relative path in {@code source} is relative to this spec.
   */
  public JoinSpec withInput(String name, Source source) {
    return withInputsInPlace(Replacement.inputs(this, name, source));
  }

  /** This spec with another source for every input that reads that table, if any does. */
  public JoinSpec withTable(String name, Source source) {
    return withInputsInPlace(Replacement.tables(this, name, source));
  }

  JoinSpec withInputsInPlace(List<Input> inputs) {
    Builder builder = toBuilder().inputs(inputs);
    builder.place = place;
    return builder.build();
  }

  public String toYaml() {
    return SpecWriter.yaml(this);
  }

  public String toJson() {
    return SpecWriter.json(this);
  }

  /** The JSON Schema of the format, for editors. */
  public static String jsonSchema() {
    return SpecFiles.schema();
  }

  static Match.Op defaultOp(@Nullable Like like) {
    return like == Like.ALTERYX ? Match.Op.NULL_SAFE_EQ : Match.Op.EQ;
  }

  public Builder toBuilder() {
    Builder builder = new Builder();
    builder.name(parts.name).description(parts.description).inputs(parts.inputs).like(parts.like);
    builder.naming(parts.naming).expect(parts.expect).compare(parts.compare).file(file);
    builder.simple = parts.simple;
    builder.advanced = parts.advanced;
    builder.place = place;
    return builder;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof JoinSpec that
            && hashCode() == that.hashCode()
            && parts.equals(that.parts));
  }

  @Override
  public int hashCode() {
    int known = hash;
    if (known == 0) {
      known = parts.hashCode();
      hash = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return toYaml();
  }

  /** Collects a spec's parts. {@code type}, {@code match} and {@code output} make it Simple. */
  public static final class Builder {
    private final List<Input> inputs = new ArrayList<>();
    // A row with no operator takes that of `like`, which may be given later.
    private final List<Function<Match.Op, Match>> addedRows = new ArrayList<>();
    private final List<Output> addedOutputs = new ArrayList<>();
    private @Nullable String name;
    private @Nullable String description;
    private @Nullable Simple simple;
    private @Nullable Advanced advanced;
    private @Nullable Like like;
    private Naming naming = Naming.DEFAULT;
    private Expect expect = Expect.NONE;
    private @Nullable Compare compare;
    private @Nullable Path file;
    private Place place = Place.NOWHERE;

    private Builder() {}

    public Builder name(@Nullable String value) {
      name = value;
      return this;
    }

    public Builder description(@Nullable String value) {
      description = value;
      return this;
    }

    /** Adds an input. */
    public Builder input(Input input) {
      inputs.add(input);
      return this;
    }

    /** Replaces the inputs. */
    public Builder inputs(List<Input> values) {
      inputs.clear();
      inputs.addAll(values);
      place = place.changed("inputs");
      return this;
    }

    /** Makes this a Simple spec, in place of any earlier join. */
    public Builder simple(Simple value) {
      return mode(value, null);
    }

    /** Makes this an Advanced spec, in place of any earlier join. */
    public Builder advanced(Advanced value) {
      return mode(null, value);
    }

    private Builder mode(@Nullable Simple newSimple, @Nullable Advanced newAdvanced) {
      simple = newSimple;
      advanced = newAdvanced;
      addedRows.clear();
      addedOutputs.clear();
      place = place.changed("simple").changed("advanced");
      return this;
    }

    private Simple simpleSoFar() {
      if (advanced != null) {
        throw new IllegalStateException("this spec is Advanced; call simple(...) to replace that");
      }
      simple = simple == null ? Simple.EMPTY : simple;
      return simple;
    }

    public Builder type(JoinType type) {
      simple = simpleSoFar().withType(type);
      return this;
    }

    /** Adds a match row with the default operator. */
    public Builder match(String left, String right) {
      simple = simpleSoFar();
      addedRows.add(op -> Match.of(left, op, right));
      return this;
    }

    public Builder match(Match row) {
      simple = simpleSoFar();
      addedRows.add(op -> row);
      return this;
    }

    public Builder take(Take take) {
      simple = simpleSoFar().withLookup(simpleSoFar().lookup().withTake(take));
      return this;
    }

    /** Uses each row of either input at most once. */
    public Builder once() {
      simple = simpleSoFar().withLookup(simpleSoFar().lookup().withOnce(true));
      return this;
    }

    /** Adds a pass, in place of match rows. */
    public Builder pass(Pass pass) {
      Lookup lookup = simpleSoFar().lookup();
      List<Pass> passes = new ArrayList<>(lookup.passes());
      passes.add(pass);
      simple = simpleSoFar().withLookup(lookup.withPasses(passes));
      return this;
    }

    /** Adds an output entry such as {@code in0.*}. */
    public Builder output(String column) {
      return output(Output.of(column));
    }

    public Builder output(Output entry) {
      simple = simpleSoFar();
      addedOutputs.add(entry);
      return this;
    }

    public Builder like(@Nullable Like value) {
      like = value;
      return this;
    }

    public Builder naming(Naming value) {
      naming = value;
      return this;
    }

    public Builder expect(Expect value) {
      expect = value;
      return this;
    }

    /** Adds the port {@code changes}, or with null removes it. */
    public Builder compare(@Nullable Compare value) {
      compare = value;
      place = place.changed("compare");
      return this;
    }

    /** The file against which relative paths are found. */
    public Builder file(@Nullable Path value) {
      file = value;
      return this;
    }

    Builder place(Place value) {
      place = value;
      return this;
    }

    public JoinSpec build() {
      Simple whole = simple;
      if (whole != null && !(addedRows.isEmpty() && addedOutputs.isEmpty())) {
        List<Match> rows = new ArrayList<>(whole.match());
        addedRows.forEach(row -> rows.add(row.apply(defaultOp(like))));
        List<Output> outputs = new ArrayList<>(whole.output());
        outputs.addAll(addedOutputs);
        whole = whole.withMatch(rows).withOutput(outputs);
      }
      return new JoinSpec(
          new Parts(
              name,
              description,
              List.copyOf(inputs),
              whole,
              advanced,
              like,
              naming,
              expect,
              compare),
          file,
          place);
    }
  }
}
