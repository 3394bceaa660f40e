package dev.tenon.compiler.calcite;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Pair;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes nodes in the layout of Calcite's EXPLAIN, but with aliases and column names where that has
 * field numbers, and with operators between their operands.
 */
final class PlanText {
  private record Line(RelNode rel, int depth) {}

  /** Past this depth the lines stop moving right, so that a long chain's text stays small. */
  private static final int DEEPEST_INDENT = 40;

  private static final int LONGEST_TABLE_NAME = 100;

  private final Conversion conversion;
  private final StringBuilder text = new StringBuilder();
  private final Map<CorrelationId, RelNode> variables = new HashMap<>();
  private final List<RelNode> subqueries = new ArrayList<>();

  PlanText(Conversion conversion) {
    this.conversion = conversion;
  }

  String write(RelNode main) {
    for (Conversion.Shown cte : conversion.shown()) {
      text.append("WITH ").append(cte.name()).append('\n');
      tree(cte.rel(), 1);
    }
    tree(main, 0);
    for (int i = 0; i < subqueries.size(); i++) {
      text.append("SUBQUERY ").append(i + 1).append('\n');
      tree(subqueries.get(i), 1);
    }
    return text.toString().stripTrailing();
  }

  private void tree(RelNode root, int depth) {
    Deque<Line> lines = new ArrayDeque<>(List.of(new Line(root, depth)));
    while (!lines.isEmpty()) {
      Line line = lines.pop();
      RelNode rel = line.rel();
      rel.getVariablesSet().forEach(variable -> variables.put(variable, rel));
      text.append("  ".repeat(Math.min(line.depth(), DEEPEST_INDENT)));
      text.append(rel.getRelTypeName());
      List<String> terms = terms(rel);
      text.append(terms.isEmpty() ? "" : "(" + String.join(", ", terms) + ")");
      String alias = conversion.aliasOf(rel);
      String note = conversion.noteOn(rel);
      text.append(alias == null ? "" : " AS " + alias).append(note == null ? "" : " -- " + note);
      text.append('\n');
      for (int i = rel.getInputs().size() - 1; i >= 0; i--) {
        lines.push(new Line(rel.getInput(i), line.depth() + 1));
      }
    }
  }

  private List<String> terms(RelNode rel) {
    if (rel instanceof TableScan scan) {
      String name = String.join(".", scan.getTable().getQualifiedName()).replaceAll("\\s+", " ");
      return List.of("table=[" + StringUtils.abbreviate(name, LONGEST_TABLE_NAME) + "]");
    }
    if (rel instanceof Values values) {
      return List.of(
          "columns=" + rel.getRowType().getFieldNames(),
          "rows=[" + values.getTuples().size() + "]");
    }
    List<String> terms = new ArrayList<>();
    if (rel instanceof Aggregate aggregate) {
      terms.add("group=" + fields(rel, aggregate.getGroupSet().asList()));
      if (!Aggregate.isSimple(aggregate)) {
        terms.add(
            "groups="
                + aggregate.getGroupSets().stream().map(set -> fields(rel, set.asList())).toList());
      }
      aggregate
          .getNamedAggCalls()
          .forEach(call -> terms.add(call.right + "=[" + fold(rel, call.left) + "]"));
      return terms;
    }
    rel.explain(
        new RelWriterImpl(new PrintWriter(Writer.nullWriter())) {
          @Override
          protected void explain_(RelNode node, List<Pair<String, @Nullable Object>> values) {
            for (Pair<String, @Nullable Object> term : values) {
              if (!(term.right instanceof RelNode)) {
                Object value = term.right instanceof RexNode rex ? expr(rel, rex) : term.right;
                terms.add(term.left + "=[" + value + "]");
              }
            }
          }
        });
    return terms;
  }

  private List<String> fields(RelNode reader, List<Integer> fields) {
    return fields.stream().map(field -> field(reader, field)).toList();
  }

  private String fold(RelNode reader, AggregateCall call) {
    List<Integer> order = call.getCollation().getKeys();
    return call.getAggregation().getName()
        + (call.isDistinct() ? "(DISTINCT " : "(")
        + String.join(", ", fields(reader, call.getArgList()))
        + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", fields(reader, order)))
        + (call.hasFilter() ? ") FILTER " + field(reader, call.filterArg) : ")");
  }

  /** The name of a field that the node reads, with the alias of the input that it comes from. */
  private String field(RelNode reader, int field) {
    RelNode rel = reader;
    int place = field;
    String alias;
    do {
      int leftWidth = rel.getInput(0).getRowType().getFieldCount();
      rel = rel.getInput(place < leftWidth ? 0 : 1);
      place -= place < leftWidth ? 0 : leftWidth;
      alias = conversion.aliasOf(rel);
    } while (alias == null && (rel instanceof BiRel || rel instanceof Filter));
    String name = rel.getRowType().getFieldList().get(place).getName();
    return alias == null ? name : alias + "." + name;
  }

  private String expr(RelNode reader, RexNode rex) {
    if (rex instanceof RexInputRef ref) {
      return field(reader, ref.getIndex());
    }
    if (rex instanceof RexLiteral literal) {
      return literal(literal);
    }
    if (rex instanceof RexFieldAccess access) {
      RelNode owner =
          access.getReferenceExpr() instanceof RexCorrelVariable variable
              ? variables.get(variable.id)
              : null;
      return owner == null
          ? expr(reader, access.getReferenceExpr()) + "." + access.getField().getName()
          : field(owner, access.getField().getIndex());
    }
    return rex instanceof RexCall call ? call(reader, call) : rex.toString();
  }

  private static String literal(RexLiteral literal) {
    if (literal.isNull()) {
      return "NULL";
    }
    if (literal.getValue() instanceof Enum<?> flag) {
      return flag.name();
    }
    return literal.getValue() instanceof NlsString value
        ? "'" + value.getValue().replace("'", "''").replaceAll("\\R\\s*", " ") + "'"
        : String.valueOf(RexLiterals.fromRex(literal).value());
  }

  private String call(RelNode reader, RexCall call) {
    String name = call.getOperator().getName();
    boolean infix = isOperator(call);
    List<String> args = new ArrayList<>();
    for (RexNode arg : call.getOperands()) {
      boolean bracket =
          infix
              && arg instanceof RexCall inner
              && isOperator(inner)
              && inner.getOperator().getLeftPrec() <= call.getOperator().getLeftPrec();
      args.add(bracket ? "(" + expr(reader, arg) + ")" : expr(reader, arg));
    }
    String list = String.join(", ", args);
    if (call instanceof RexSubQuery subquery) {
      subqueries.add(subquery.rel);
      String use = call.isA(SqlKind.SCALAR_QUERY) ? "" : (list + " " + name + " ").stripLeading();
      return use + "(SUBQUERY " + subqueries.size() + ")";
    }
    if (call instanceof RexOver over) {
      return name
          + (over.isDistinct() ? "(DISTINCT " : "(")
          + list
          + ") OVER ("
          + window(reader, over)
          + ")";
    }
    if (call.isA(SqlKind.CAST) || call.isA(SqlKind.SAFE_CAST)) {
      return name + "(" + list + " AS " + RelTypes.fromRel(call.getType()) + ")";
    }
    if (!infix) {
      return name + "(" + list + ")";
    }
    return switch (call.getOperator().getSyntax()) {
      case PREFIX -> name + " " + list;
      case POSTFIX -> list + " " + name;
      default -> String.join(" " + name + " ", args);
    };
  }

  private static boolean isOperator(RexCall call) {
    SqlSyntax syntax = call.getOperator().getSyntax();
    return !(call instanceof RexSubQuery)
        && (syntax == SqlSyntax.BINARY
            || syntax == SqlSyntax.PREFIX
            || syntax == SqlSyntax.POSTFIX);
  }

  private String window(RelNode reader, RexOver over) {
    RexWindow window = over.getWindow();
    List<String> parts = new ArrayList<>();
    if (!window.partitionKeys.isEmpty()) {
      parts.add(
          window.partitionKeys.stream()
              .map(key -> expr(reader, key))
              .collect(Collectors.joining(", ", "PARTITION BY ", "")));
    }
    if (!window.orderKeys.isEmpty()) {
      parts.add(
          window.orderKeys.stream()
              .map(
                  key ->
                      expr(reader, key.left) + (key.getDirection().isDescending() ? " DESC" : ""))
              .collect(Collectors.joining(", ", "ORDER BY ", "")));
    }
    if (over.getAggOperator().allowsFraming()) {
      parts.add(window.isRows() ? "ROWS" : "RANGE");
      parts.add("BETWEEN " + window.getLowerBound() + " AND " + window.getUpperBound());
    }
    return String.join(" ", parts);
  }
}
