package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.diagnostic.Limits;
import java.util.ArrayList;
import java.util.List;

/** Builds set operations from their operands in the order written. Like ones become one. */
final class SetChain {
  /** Operands that one operator combines from left to right. */
  private final class Run {
    final int start;
    List<QuerySyntax> operands = new ArrayList<>();
    SetKind kind = SetKind.UNION;
    boolean all;
    int end;
    int levels;

    Run(QuerySyntax first, int start, int end) {
      operands.add(first);
      this.start = start;
      this.end = end;
    }

    void add(SetKind nextKind, boolean nextAll, QuerySyntax operand, int operandEnd) {
      if (operands.size() > 1 && !(kind == nextKind && all == nextAll)) {
        operands = new ArrayList<>(List.of(query()));
        if (++levels > Limits.NESTING) {
          throw parser.excerpt().tooDeep(end, operandEnd);
        }
      }
      kind = nextKind;
      all = nextAll;
      operands.add(operand);
      end = operandEnd;
    }

    QuerySyntax query() {
      return operands.size() == 1
          ? operands.get(0)
          : new QuerySyntax.SetOperation(kind, all, operands, parser.excerpt().span(start, end));
    }
  }

  private final ParserBase parser;
  private final List<Run> runs = new ArrayList<>();
  private final List<SetKind> kinds = new ArrayList<>();
  private final List<Boolean> alls = new ArrayList<>();

  SetChain(ParserBase parser, QuerySyntax first, int start) {
    this.parser = parser;
    runs.add(new Run(first, start, parser.last().end));
  }

  /** Adds the operand just read. */
  void add(SetKind kind, boolean all, QuerySyntax operand, int start) {
    int end = parser.last().end;
    if (kind == SetKind.INTERSECT && !parser.reads(SyntaxFeature.SET_OPERATIONS_IN_ORDER)) {
      runs.get(runs.size() - 1).add(kind, all, operand, end);
    } else {
      runs.add(new Run(operand, start, end));
      kinds.add(kind);
      alls.add(all);
    }
  }

  QuerySyntax finish() {
    Run first = runs.get(0);
    Run whole = new Run(first.query(), first.start, first.end);
    for (int i = 1; i < runs.size(); i++) {
      whole.add(kinds.get(i - 1), alls.get(i - 1), runs.get(i).query(), runs.get(i).end);
    }
    return whole.query();
  }
}
