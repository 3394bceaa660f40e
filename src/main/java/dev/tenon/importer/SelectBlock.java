package dev.tenon.importer;

import dev.tenon.catalog.SqlType;
import dev.tenon.spec.Output;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The Select settings of a Select tool or a join. They are overrides and not a schema: an entry may
 * name a field that is gone, and {@code *Unknown} speaks for the fields that none names.
 */
final class SelectBlock {
  /**
   * One input of the tool.
   *
   * @param alias its alias in the spec and a dot; empty in an input's own select list
   * @param tag what the names of its entries start with, such as {@code Right_}
   * @param fields null if they are not known
   */
  record Side(String alias, String tag, @Nullable List<Field> fields) {}

  /**
   * The result.
   *
   * @param outputs empty if every field is passed on as a spec would by default
   * @param fields null if they are not known
   */
  record Selected(List<Output> outputs, @Nullable List<Field> fields) {}

  /** One entry, or what holds for a field without one; {@code place} is its place in the list. */
  private record Entry(
      String field, boolean selected, String rename, Field asked, boolean toByte, int place) {}

  private record Pick(Side side, Field field, Entry entry) {}

  /** Designer's default size for text, which it is safe to take as cutting nothing. */
  private static final int USUAL_TEXT_SIZE = 254;

  /** No number, date or time is longer as text. */
  private static final int LONGEST_VALUE = 30;

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Entry unknown;
  private final boolean reordered;

  SelectBlock(Xml settings) {
    List<Xml> listed = settings.all("SelectFields/SelectField");
    Field asIs = new Field("", SqlType.UNKNOWN);
    Entry rest = new Entry("", true, "", asIs, false, listed.size());
    for (int i = 0; i < listed.size(); i++) {
      Xml xml = listed.get(i);
      String field = xml.attribute("field");
      boolean selected = !xml.attribute("selected").equalsIgnoreCase("False");
      if (field.equals("*Unknown")) {
        rest = new Entry("", selected, "", asIs, false, i);
      } else {
        entries.putIfAbsent(
            UniqueNames.key(field),
            new Entry(
                field,
                selected,
                xml.attribute("rename"),
                Field.read("", xml),
                xml.attribute("type").equals("Byte"),
                i));
      }
    }
    unknown = rest;
    reordered = settings.first("OrderChanged").isTrue();
  }

  /**
   * Applies the settings.
   *
   * @param byDefault the prefix that the spec gives by itself to a name that clashes
   */
  Selected apply(List<Side> sides, String byDefault) {
    return sides.stream().allMatch(side -> side.fields() != null)
        ? toKnown(sides, byDefault)
        : toUnknown(sides);
  }

  private Selected toKnown(List<Side> sides, String byDefault) {
    List<Pick> all = new ArrayList<>();
    for (Side side : sides) {
      for (Field field : Objects.requireNonNull(side.fields())) {
        String key = UniqueNames.key(side.tag() + field.name());
        all.add(new Pick(side, field, entries.getOrDefault(key, unknown)));
      }
    }
    List<Pick> kept = all.stream().filter(pick -> pick.entry().selected()).toList();
    IdentityHashMap<Pick, String> names = names(kept, sides.get(0));
    List<Pick> ordered = new ArrayList<>(kept);
    if (reordered) {
      ordered.sort(Comparator.comparingInt(pick -> pick.entry().place()));
    }
    List<Output> outputs = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    boolean asByDefault = ordered.equals(all);
    UniqueNames defaults = new UniqueNames("");
    for (Pick pick : ordered) {
      String own = pick.field().name();
      String name = Objects.requireNonNull(names.get(pick));
      Output output = output(pick.side(), pick.field(), name, pick.entry());
      outputs.add(output);
      fields.add(result(pick.field(), name, pick.entry()));
      String usual = defaults.isTaken(own) ? byDefault + own : own;
      asByDefault &=
          output.type() == null && name.equals(usual) && defaults.claim(usual).equals(usual);
    }
    return new Selected(asByDefault ? List.of() : outputs, fields);
  }

  /** A rename keeps its name. Another field that clashes takes its side's tag, or a number. */
  private static IdentityHashMap<Pick, String> names(List<Pick> picks, Side first) {
    UniqueNames taken = new UniqueNames("");
    IdentityHashMap<Pick, String> names = new IdentityHashMap<>();
    for (Pick pick : picks) {
      if (isRenamed(pick)) {
        names.put(pick, taken.claim(pick.entry().rename()));
      }
    }
    for (Pick pick : picks) {
      if (!isRenamed(pick)) {
        String own = pick.field().name();
        boolean tagged = taken.isTaken(own) && !pick.side().tag().equals(first.tag());
        names.put(pick, taken.claim(tagged ? pick.side().tag() + own : own));
      }
    }
    return names;
  }

  private static boolean isRenamed(Pick pick) {
    return !pick.entry().rename().isEmpty();
  }

  private static Output output(Side side, Field field, String name, Entry entry) {
    String type = entry.toByte() ? "UTINYINT" : conversion(field, entry.asked());
    // Designer gives NULL for a value that does not fit its new type.
    return Output.of(side.alias() + Field.written(field.name()))
        .as(name.equals(field.name()) ? null : Field.written(name))
        .withType(type)
        .withOrNull(type != null && !type.startsWith("VARCHAR"));
  }

  private static Field result(Field field, String name, Entry entry) {
    Field asked = entry.asked();
    return new Field(
        name,
        asked.isTyped() ? asked.type() : field.type(),
        field.type().isText() ? Math.min(field.size(), asked.size()) : asked.size());
  }

  /** The type to convert the field to; null if its values stay as they are. */
  private static @Nullable String conversion(Field field, Field asked) {
    SqlType type = asked.isTyped() ? asked.type() : field.type();
    boolean text = type.isText() || (type.isUnknown() && asked.size() != Field.UNSIZED);
    int longest =
        field.isTyped() && !field.type().isText()
            ? LONGEST_VALUE
            : field.size() == Field.UNSIZED ? USUAL_TEXT_SIZE : field.size();
    if (text && asked.size() < longest && asked.size() > 0) {
      return "VARCHAR(" + asked.size() + ")";
    }
    return type.equals(field.type()) ? null : type.toString();
  }

  /** The entries of one side, under the names of their fields. */
  private List<Pick> listed(Side side) {
    List<Pick> picks = new ArrayList<>();
    for (Entry entry : entries.values()) {
      if (entry.field().regionMatches(true, 0, side.tag(), 0, side.tag().length())) {
        String name = entry.field().substring(side.tag().length());
        Field known = Field.find(side.fields(), name);
        if (known != null || (side.fields() == null && !name.isEmpty())) {
          picks.add(
              new Pick(side, known != null ? known : new Field(name, SqlType.UNKNOWN), entry));
        }
      }
    }
    return picks;
  }

  private static Output output(Pick pick) {
    String name = isRenamed(pick) ? pick.entry().rename() : pick.field().name();
    return output(pick.side(), pick.field(), name, pick.entry());
  }

  /** Outputs that will be right for whatever columns the inputs turn out to have. */
  private Selected toUnknown(List<Side> sides) {
    if (unknown.selected() && !reordered) {
      List<Output> stars = sides.stream().map(this::star).toList();
      return new Selected(stars.stream().allMatch(Output::isBare) ? List.of() : stars, null);
    }
    List<Pick> picks = new ArrayList<>();
    sides.forEach(side -> picks.addAll(listed(side)));
    if (reordered) {
      picks.sort(Comparator.comparingInt(pick -> pick.entry().place()));
    }
    List<Output> outputs = new ArrayList<>();
    List<String> dropped = new ArrayList<>();
    int restAt = 0;
    for (Pick pick : picks) {
      if (pick.entry().selected()) {
        outputs.add(output(pick).withOptional(true));
        restAt += pick.entry().place() < unknown.place() ? 1 : 0;
      } else {
        dropped.add(output(pick).column());
      }
    }
    if (unknown.selected()) {
      outputs.add(restAt, Output.others().withExcept(dropped).withOptional(true));
    }
    return new Selected(outputs, null);
  }

  private Output star(Side side) {
    List<String> except = new ArrayList<>();
    Map<String, String> rename = new LinkedHashMap<>();
    Map<String, String> retype = new LinkedHashMap<>();
    for (Pick pick : listed(side)) {
      String name = Field.written(pick.field().name());
      Output output = output(pick);
      if (!pick.entry().selected()) {
        except.add(name);
        continue;
      }
      if (output.as() != null) {
        rename.put(name, output.as());
      }
      if (output.type() != null) {
        retype.put(name, output.type());
      }
    }
    Output star =
        Output.of(side.alias() + "*").withExcept(except).withRename(rename).withRetype(retype);
    return star.withOptional(side.fields() == null && !star.isBare()).withOrNull(!retype.isEmpty());
  }

  /** For a Select tool: the input's fields from which it gives these, in the same order. */
  List<Field> origins(List<Field> results) {
    Map<String, Entry> byResult = new HashMap<>();
    for (Entry entry : entries.values()) {
      if (entry.selected()) {
        String name = entry.rename().isEmpty() ? entry.field() : entry.rename();
        byResult.putIfAbsent(UniqueNames.key(name), entry);
      }
    }
    List<Field> origins = new ArrayList<>();
    for (Field result : results) {
      Entry entry = byResult.getOrDefault(UniqueNames.key(result.name()), unknown);
      String name = entry.rename().isEmpty() ? result.name() : entry.field();
      origins.add(new Field(name, entry.asked().isTyped() ? SqlType.UNKNOWN : result.type()));
    }
    return origins;
  }

  /** For a Select tool whose result Designer stored: the outputs that give it from its origins. */
  List<Output> giving(List<Field> results) {
    List<Field> origins = origins(results);
    List<Output> outputs = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      Field origin = origins.get(i);
      Entry entry = entries.getOrDefault(UniqueNames.key(origin.name()), unknown);
      outputs.add(output(new Side("", "", null), origin, results.get(i).name(), entry));
    }
    return outputs;
  }
}
