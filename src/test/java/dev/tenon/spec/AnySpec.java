package dev.tenon.spec;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded specs that use every part of the format, with names that YAML and JSON make awkward. */
final class AnySpec {
  private static final List<String> TEXTS =
      List.of(
          "id",
          "no",
          "010",
          "null",
          "~",
          "1e3",
          "a: b",
          "#x",
          "x #y",
          "*",
          "!=",
          ">",
          "- a",
          "{a}",
          "[b]",
          "a,b",
          "it's",
          "\"Q\"",
          " lead",
          "trail ",
          "日本語",
          "😀",
          "a\nb",
          "a\n",
          "\n a \n\n",
          "a\r\nb",
          "\t",
          "\\",
          "\u0085",
          "\u2028",
          "\u007f",
          "\u0001",
          "\uFEFFx",
          "x desc",
          "%",
          "@",
          "---",
          "? x",
          "a:",
          "\u00a0",
          "x".repeat(200));

  private final Random random;

  AnySpec(long seed) {
    random = new Random(seed);
  }

  private <T> T one(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private <T> T maybe(Supplier<T> value) {
    return random.nextInt(3) == 0 ? value.get() : null;
  }

  private <T> List<T> some(Supplier<T> value) {
    return Stream.generate(value).limit(random.nextInt(3)).toList();
  }

  private <E extends Enum<E>> E choice(Class<E> type) {
    return maybe(() -> one(List.of(type.getEnumConstants())));
  }

  private String text() {
    return one(TEXTS);
  }

  private boolean rare() {
    return random.nextInt(5) == 0;
  }

  JoinSpec spec(int depth) {
    JoinSpec.Builder spec =
        JoinSpec.builder()
            .name(maybe(this::text))
            .description(maybe(this::text))
            .like(choice(Like.class))
            .compare(
                maybe(
                    () ->
                        new Compare(
                            some(this::text), rare() ? Map.of(text(), tolerance()) : Map.of())))
            .inputs(some(() -> input(depth)))
            .naming(
                new Naming(
                    maybe(this::text),
                    choice(Naming.PrefixWhen.class),
                    choice(Naming.Keys.class),
                    choice(Naming.Shape.class)))
            .expect(
                new Expect(
                    choice(Expect.Relationship.class), some(this::text), maybe(() -> 1L << 40)));
    if (random.nextBoolean()) {
      spec.simple(
          new Simple(
              JoinType.values()[random.nextInt(6)],
              some(this::match),
              rare(),
              some(this::output),
              lookup()));
    } else if (!rare()) {
      Supplier<Step> step =
          () ->
              new Step(
                  text(),
                  text(),
                  maybe(this::text),
                  some(this::text),
                  some(this::match),
                  rare(),
                  lookup());
      spec.advanced(
          new Advanced(
              "spark",
              some(step),
              maybe(this::text),
              some(() -> rare() ? output() : Expression.sql(text()))));
    }
    return spec.build();
  }

  private Match match() {
    return new Match(
        text(),
        one(List.of(Match.Op.values())),
        text(),
        Set.copyOf(some(() -> one(List.of(Match.Ignore.values())))),
        maybe(this::tolerance),
        maybe(() -> new BigDecimal(one(List.of("0", "0.80", "1.0")))));
  }

  private Tolerance tolerance() {
    return Tolerance.parse(
        one(List.of("0", "0.050", "100", "0.00000001", "2.5%", "1 day", "90 seconds")));
  }

  private Lookup lookup() {
    Supplier<Take> take = () -> one(List.of(Take.values()));
    return new Lookup(
        take.get(), rare(), some(() -> new Pass(text(), some(this::match), take.get(), rare())));
  }

  private Output output() {
    return rare()
        ? Output.of(text())
        : Output.of(text())
            .as(maybe(this::text))
            .withType(maybe(() -> "DECIMAL(9,2)"))
            .withExcept(some(this::text))
            .withPrefix(maybe(this::text))
            .withRename(rare() ? Map.of(text(), text()) : Map.of())
            .withRetype(rare() ? Map.of(text(), "ARRAY<INT>") : Map.of())
            .withRest(rare())
            .withOptional(rare())
            .withOrNull(rare());
  }

  private Input input(int depth) {
    Input input =
        switch (random.nextInt(depth > 1 ? 7 : 9)) {
          case 0 ->
              Input.file(
                  text(),
                  new FileOptions(
                          maybe(this::text),
                          maybe(this::text),
                          maybe(this::text),
                          maybe(() -> 3),
                          maybe(() -> ","),
                          maybe(this::text))
                      .with("null", text())
                      .with("file_column", text()));
          case 1 -> Input.table(text());
          case 2 -> Input.of(new Source.Query(text(), maybe(() -> "h2")));
          case 3 -> Input.ref(text());
          case 4 -> Input.dbtSource(rare() ? "a.b" : text(), text());
          case 5 -> Input.from(text(), "out0");
          case 6 ->
              Input.rows(
                  List.of(new Input.Declared(text(), null)),
                  some(() -> Collections.singletonList(maybe(this::text))));
          case 7 ->
              Input.of(
                  new Source.Union(
                      some(() -> input(depth + 1)), one(List.of(Source.Align.values()))));
          default -> Input.from(spec(depth + 1), "out");
        };
    if (input.columns().isEmpty() && rare()) {
      input =
          input.withColumns(
              List.of(
                  new Input.Declared(text(), maybe(() -> "DECIMAL(9,2)")),
                  new Input.Declared("z", null)));
    }
    return input
        .as(maybe(this::text))
        .withOrderBy(some(() -> new Input.Order(text(), rare())))
        .withSelect(some(this::output));
  }
}
