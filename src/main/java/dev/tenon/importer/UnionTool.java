package dev.tenon.importer;

import dev.tenon.catalog.SqlType;
import dev.tenon.spec.Input;
import dev.tenon.spec.Output;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A Union tool. */
final class UnionTool {
  /** The rows on one wire into the tool. */
  record Member(String name, DataRows rows) {}

  private final Xml settings;
  private final String mode;
  private final boolean onlyCommon;

  UnionTool(Xml settings) {
    this.settings = settings;
    this.mode = settings.first("Mode").text().strip();
    this.onlyCommon = settings.first("ByName_OutputMode").text().strip().equals("Subset");
  }

  /** The union; its columns follow the order of the wires, and its rows the order that is set. */
  DataRows of(List<Member> wired) {
    List<Member> members = wired.stream().map(this::withManualFields).toList();
    List<Member> inRowOrder = new ArrayList<>(members);
    if (settings.first("SetOutputOrder").isTrue()) {
      List<String> order = settings.all("OutputOrder/Connection").stream().map(Xml::text).toList();
      inRowOrder.sort(
          Comparator.comparingInt(
              member ->
                  order.contains(member.name()) ? order.indexOf(member.name()) : order.size()));
    }
    if (members.stream().anyMatch(member -> member.rows().fields() == null)) {
      Source.Align align =
          mode.equals("ByPos")
              ? Source.Align.POSITION
              : onlyCommon ? Source.Align.COMMON : Source.Align.NAME;
      return union(inRowOrder.stream().map(Member::rows).toList(), align, null);
    }
    Map<String, Field> columns = columns(members);
    List<Field> fields = Field.distinct(List.copyOf(columns.values()));
    Map<String, Field> named = new HashMap<>();
    columns.keySet().forEach(key -> named.put(key, fields.get(named.size())));
    List<DataRows> aligned = inRowOrder.stream().map(member -> aligned(member, named)).toList();
    DataRows union = union(aligned, Source.Align.NAME, fields);
    List<String> asGiven =
        aligned.stream()
            .flatMap(rows -> Objects.requireNonNull(rows.fields()).stream())
            .map(Field::name)
            .distinct()
            .toList();
    return asGiven.equals(fields.stream().map(Field::name).toList())
        ? union
        : union.selecting(
            fields.stream().map(field -> Output.of(Field.written(field.name()))).toList(), fields);
  }

  private static DataRows union(
      List<DataRows> members, Source.Align align, @Nullable List<Field> fields) {
    return new DataRows(
        Input.of(new Source.Union(members.stream().map(DataRows::input).toList(), align)),
        fields,
        members.stream().flatMap(rows -> rows.makers().stream()).collect(Collectors.toSet()),
        1 + members.stream().mapToInt(DataRows::parts).sum(),
        members.stream().anyMatch(DataRows::joined));
  }

  private boolean isManual() {
    return mode.startsWith("Manual") && settings.first("MultiMetaInfo/MetaInfo").exists();
  }

  private List<Xml> manualFields(Member member) {
    return settings.all("MultiMetaInfo/MetaInfo").stream()
        .filter(info -> info.attribute("name").equals(member.name()))
        .flatMap(info -> info.all("RecordInfo/Field").stream())
        .toList();
  }

  /** A union that is lined up by hand lists the fields of each wire. */
  private Member withManualFields(Member member) {
    if (!isManual() || member.rows().fields() != null) {
      return member;
    }
    List<Field> fields =
        manualFields(member).stream().map(xml -> Field.read(xml.attribute("name"), xml)).toList();
    List<Output> picks =
        fields.stream().map(field -> Output.of(Field.written(field.name()))).toList();
    return fields.isEmpty()
        ? member
        : new Member(member.name(), member.rows().selecting(picks, fields));
  }

  /** For each of the member's fields, a key that is the same for the fields that line up. */
  private Map<String, Field> keyed(Member member) {
    Map<String, String> manual = new HashMap<>();
    if (isManual()) {
      for (Xml xml : manualFields(member)) {
        manual.put(UniqueNames.key(xml.attribute("name")), xml.attribute("column"));
      }
    }
    Map<String, Field> keyed = new LinkedHashMap<>();
    for (Field field : Objects.requireNonNull(member.rows().fields())) {
      String name = UniqueNames.key(field.name());
      String place = mode.equals("ByPos") ? "" + keyed.size() : manual.get(name);
      keyed.put(place != null ? place : "name " + name, field);
    }
    return keyed;
  }

  private Map<String, Field> columns(List<Member> members) {
    Map<String, Field> columns = new LinkedHashMap<>();
    List<Map<String, Field>> all = members.stream().map(this::keyed).toList();
    all.forEach(
        keyed -> keyed.forEach((key, field) -> columns.merge(key, field, UnionTool::widest)));
    if (onlyCommon) {
      all.forEach(keyed -> columns.keySet().retainAll(keyed.keySet()));
    }
    if (!isManual()) {
      return columns;
    }
    Map<String, Field> sorted = new LinkedHashMap<>();
    columns.entrySet().stream()
        .sorted(
            Comparator.comparingInt(each -> NumberUtils.toInt(each.getKey(), Integer.MAX_VALUE)))
        .forEach(each -> sorted.put(each.getKey(), each.getValue()));
    return sorted;
  }

  /** Fields of unlike types meet as text. */
  private static Field widest(Field first, Field next) {
    SqlType a = first.type();
    SqlType b = next.type();
    boolean unlike =
        first.isTyped()
            && next.isTyped()
            && a.kind() != b.kind()
            && !(a.isNumber() && b.isNumber());
    SqlType type = a.isUnknown() || b.isUnknown() ? SqlType.UNKNOWN : a.commonWith(b);
    return new Field(
        first.name(), unlike ? SqlType.VARCHAR : type, Math.max(first.size(), next.size()));
  }

  /** The member with the union's names, and its types where engines would not convert to them. */
  private DataRows aligned(Member member, Map<String, Field> columns) {
    Map<String, Field> own = keyed(member);
    List<Output> select = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    own.forEach(
        (key, field) -> {
          Field column = columns.get(key);
          if (column != null) {
            boolean converted =
                column.isTyped()
                    && (field.isTyped()
                        ? column.type().isText() && !field.type().isText()
                        : !column.type().isText());
            select.add(
                Output.of(Field.written(field.name()))
                    .as(column.name().equals(field.name()) ? null : Field.written(column.name()))
                    .withType(converted ? column.type().toString() : null));
            fields.add(column);
          }
        });
    boolean asIs = select.size() == own.size() && select.stream().allMatch(Output::isBare);
    return member.rows().selecting(asIs ? List.of() : select, fields);
  }
}
