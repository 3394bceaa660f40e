package dev.tenon.importer;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.dialect.Dialect;
import dev.tenon.importer.SelectBlock.Selected;
import dev.tenon.importer.SelectBlock.Side;
import dev.tenon.importer.UnionTool.Member;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Like;
import dev.tenon.spec.Match;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Output;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the specs of Alteryx's four join tools. */
final class JoinTools {
  /**
   * A spec and the fields of its result.
   *
   * @param fields null if they are not known
   * @param unfinished what keeps it from compiling; empty if nothing does
   */
  record Joined(JoinSpec.Builder spec, @Nullable List<Field> fields, String unfinished) {}

  private static final Dialect SQL = Dialect.of(Advanced.DEFAULT_DIALECT);
  private static final String NO_KEYS = "it has no complete pair of join fields; add match rows";

  private JoinTools() {}

  /** Join and Join Multiple each store this in their own way. */
  static boolean isByPosition(Xml settings) {
    return Boolean.parseBoolean(settings.attribute("joinByRecordPos"))
        || settings.first("JoinByRecPos").isTrue();
  }

  /** The Join tool, whose L, J and R are out0, out1 and out2. */
  static Joined join(Xml settings, DataRows left, DataRows right) {
    boolean byPosition = isByPosition(settings);
    Keys keys = new Keys(settings, List.of("Left", "Right"), List.of(left, right), byPosition);
    Selected selected = select(settings, keys.inputs, List.of("Left_", "Right_"), "Right_");
    JoinSpec.Builder spec = inputs(keys.inputs).like(Like.ALTERYX);
    if (keys.needCast(1)) {
      Step step = Step.of("in1", JoinType.INNER).on(keys.condition(1, false));
      spec.advanced(Advanced.of(step).withExpressions(selected.outputs()));
    } else {
      List<Match> match = keys.match("", 1, Match.Op.NULL_SAFE_EQ);
      spec.simple(new Simple(JoinType.INNER, match, byPosition, selected.outputs()));
    }
    return new Joined(spec, selected.fields(), keys.unfinished());
  }

  /** Every target row with every source row; with no source rows the targets are kept. */
  static Joined appendFields(Xml settings, DataRows targets, DataRows source) {
    List<DataRows> inputs = List.of(targets, source);
    Selected selected = select(settings, inputs, List.of("Target_", "Source_"), "Source_");
    Step step = Step.of("in1", JoinType.LEFT).on("TRUE");
    JoinSpec.Builder spec =
        inputs(inputs)
            .naming(Naming.DEFAULT.withRightPrefix("Source_"))
            .advanced(Advanced.of(step).withExpressions(selected.outputs()));
    return new Joined(spec, selected.fields(), "");
  }

  /** A full outer join of all inputs on one key or by position, or on request an inner join. */
  static Joined joinMultiple(Xml settings, List<Member> members) {
    boolean byPosition = isByPosition(settings);
    boolean outer = !settings.first("OutputJoinOnly").isTrue();
    List<String> names = members.stream().map(Member::name).toList();
    Keys keys =
        new Keys(
            settings.first("JoinFields"),
            names,
            members.stream().map(Member::rows).toList(),
            byPosition);
    List<String> tags = names.stream().map(name -> "Input_" + name + "_").toList();
    String prefix = tags.size() == 2 ? tags.get(1) : null;
    Selected selected = select(settings, keys.inputs, tags, prefix == null ? "" : prefix);
    List<Step> steps = new ArrayList<>();
    for (int i = 1; i < members.size(); i++) {
      Step step = Step.of("in" + i, outer ? JoinType.FULL : JoinType.INNER);
      if (byPosition) {
        steps.add(step.positional());
      } else if (keys.count > 0 && ((outer && i > 1) || keys.needCast(i))) {
        steps.add(step.on(keys.condition(i, outer)));
      } else {
        steps.add(step.matching(keys.match("in0.", i, Match.Op.NULL_SAFE_EQ)));
      }
    }
    JoinSpec.Builder spec =
        inputs(keys.inputs)
            .like(Like.ALTERYX)
            .naming(Naming.DEFAULT.withRightPrefix(prefix))
            .advanced(Advanced.of().withJoins(steps).withExpressions(selected.outputs()));
    return new Joined(spec, selected.fields(), keys.unfinished());
  }

  /** The in-database join, in which NULL matches nothing, as in the database. */
  static Joined inDatabase(Xml settings, DataRows left, DataRows right) {
    Keys keys =
        new Keys(
            settings.first("JoinFields"), List.of("Left", "Right"), List.of(left, right), false);
    String mode = settings.first("JoinMode").text().strip();
    JoinType type = JoinType.find(mode);
    Selected selected = select(settings, keys.inputs, List.of("L_", "R_"), "R_");
    JoinSpec.Builder spec = inputs(keys.inputs).naming(Naming.DEFAULT.withRightPrefix("R_"));
    List<Match> match = keys.match("", 1, Match.Op.EQ);
    if (type == null || !type.fitsSimple()) {
      // Without match rows it cannot run as a join of the wrong type.
      spec.simple(Simple.EMPTY.withOutput(selected.outputs()));
      return new Joined(spec, selected.fields(), "its join type is not known; set type and match");
    }
    spec.simple(new Simple(type, match, false, selected.outputs()));
    return new Joined(spec, selected.fields(), keys.unfinished());
  }

  private static JoinSpec.Builder inputs(List<DataRows> inputs) {
    return JoinSpec.builder().inputs(inputs.stream().map(DataRows::input).toList());
  }

  private static Selected select(
      Xml settings, List<DataRows> inputs, List<String> tags, String byDefault) {
    List<Side> sides = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      sides.add(new Side("in" + i + ".", tags.get(i), inputs.get(i).fields()));
    }
    return new SelectBlock(settings.first("SelectConfiguration/Configuration"))
        .apply(sides, byDefault);
  }

  /** The join fields of each input, which pair up by their places. */
  private static final class Keys {
    private final List<List<Field>> keys = new ArrayList<>();
    private final List<DataRows> inputs = new ArrayList<>();
    private final List<String> missing = new ArrayList<>();
    private final boolean byPosition;
    private final int count;

    Keys(Xml lists, List<String> wires, List<DataRows> given, boolean byPosition) {
      this.byPosition = byPosition;
      for (int i = 0; i < given.size(); i++) {
        keys.add(byPosition ? List.of() : listed(lists, wires.get(i), given.get(i)));
      }
      boolean paired = keys.stream().map(List::size).distinct().count() == 1;
      count = paired ? keys.get(0).size() : 0;
      for (int i = 0; i < given.size(); i++) {
        inputs.add(withEmptyKeysTyped(given.get(i), keys.get(i)));
      }
    }

    private List<Field> listed(Xml lists, String wire, DataRows rows) {
      List<Field> listed = new ArrayList<>();
      for (Xml list : lists.all("JoinInfo")) {
        for (Xml key :
            list.attribute("connection").equals(wire) ? list.all("Field") : List.<Xml>of()) {
          String name = key.attribute("field");
          Field known = Field.find(rows.fields(), name);
          if (known == null && rows.fields() != null) {
            missing.add("its " + wire + " input has no field " + name);
          }
          listed.add(known != null ? known : new Field(name, SqlType.UNKNOWN));
        }
      }
      return listed;
    }

    /** A Text Input's key that holds no value takes the type of the keys that it is to match. */
    private DataRows withEmptyKeysTyped(DataRows rows, List<Field> own) {
      Map<String, String> retype = new LinkedHashMap<>();
      for (int k = 0; k < count; k++) {
        int place = k;
        Field key = own.get(k);
        if (key.type().kind() == SqlType.Kind.NULL) {
          keys.stream()
              .map(list -> list.get(place))
              .filter(other -> other.isTyped() && !other.type().isText())
              .findFirst()
              .ifPresent(other -> retype.put(Field.written(key.name()), other.type().toString()));
        }
      }
      return retype.isEmpty()
          ? rows
          : rows.selecting(List.of(Output.of("*").withRetype(retype)), rows.fields());
    }

    String unfinished() {
      if (!missing.isEmpty()) {
        return missing.get(0) + "; correct the match rows";
      }
      return byPosition || count > 0 ? "" : NO_KEYS;
    }

    List<Match> match(String leftAlias, int input, Match.Op op) {
      return IntStream.range(0, count)
          .mapToObj(
              k ->
                  Match.of(
                      leftAlias + Field.written(keys.get(0).get(k).name()),
                      op,
                      Field.written(keys.get(input).get(k).name())))
          .toList();
    }

    /** Designer compares an Int64 with a float as a float; a spec has to say so. */
    boolean needCast(int input) {
      return IntStream.range(0, count).anyMatch(k -> isCast(0, k) || isCast(input, k));
    }

    private boolean isCast(int input, int key) {
      return keys.get(input).get(key).type().kind() == SqlType.Kind.BIGINT
          && keys.stream().anyMatch(list -> list.get(key).type().isFloat());
    }

    /**
     * The condition that joins that input.
     *
     * @param outer whether the key may come from any earlier input, and not only from the first
     */
    String condition(int input, boolean outer) {
      List<String> terms = new ArrayList<>();
      for (int k = 0; k < count; k++) {
        int key = k;
        List<String> earlier =
            IntStream.range(0, outer ? input : 1).mapToObj(i -> sql(i, key)).toList();
        String left =
            earlier.size() == 1 ? earlier.get(0) : "coalesce(" + String.join(", ", earlier) + ")";
        terms.add(left + " IS NOT DISTINCT FROM " + sql(input, key));
      }
      return String.join(" AND ", terms);
    }

    private String sql(int input, int key) {
      String column =
          "in" + input + "." + Sql.name(Name.plain(keys.get(input).get(key).name()), SQL);
      return isCast(input, key) ? "CAST(" + column + " AS DOUBLE)" : column;
    }
  }
}
