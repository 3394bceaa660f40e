package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.bind.ChainBinder;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.specbind.Problems.Blocks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Compare;
import dev.tenon.spec.Expression;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Like;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Output;
import dev.tenon.spec.Place;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Binds a spec to one select over its inputs. It goes on past a problem, so as to find them all.
 */
public final class SpecBinder {
  private static final Join.Form BY_POSITION = new Join.Form(false, List.of(), true, "");

  private final JoinSpec spec;
  private final SpecContext surroundings;
  private final Place root;
  private final Naming naming;
  private final List<Name> aliases = new ArrayList<>();
  private final Map<String, Integer> places = new HashMap<>();
  private final Problems problems = new Problems();
  private final List<BoundInput> inputs = new ArrayList<>();
  private final List<List<SelectItem>> written = new ArrayList<>();

  private final boolean ordered;
  private @Nullable Expr order;
  private @Nullable Pairing pairing;
  private @Nullable Changes changes;

  private SpecBinder(JoinSpec spec, SpecContext surroundings, boolean ordered) {
    this.ordered = ordered;
    this.spec = spec;
    this.surroundings = surroundings;
    this.root = spec.place();
    this.naming = spec.naming().orDefaultsOf(spec.like());
  }

  /** If {@code ordered}, a spec with no join numbers its input's rows, for another spec to read. */
  public static BoundSpec bind(JoinSpec spec, SpecContext surroundings, boolean ordered) {
    SpecBinder binder = new SpecBinder(spec, surroundings, ordered);
    Select select = binder.problems.attempt(binder.root, Blocks.EVERYTHING, binder::select);
    Select bound = select == null ? Select.of(List.of(), null) : select;
    Map<Range, Expr> rowNumbers = new HashMap<>(0);
    for (BoundInput input : binder.inputs) {
      if (input.rowNumber() != null) {
        rowNumbers.put(input.range(), input.position());
      }
    }
    return new BoundSpec(
        spec,
        bound,
        binder.written,
        binder.order,
        rowNumbers,
        binder.pairing,
        binder.changes,
        binder.problems);
  }

  static DialectModel dialect(String name, Place place) {
    try {
      return DialectModel.of(name);
    } catch (TenonException e) {
      throw place.locate(e);
    }
  }

  static TenonException tooManyInputs(Place place) {
    return place.error(
        ErrorCode.LIMIT_EXCEEDED,
        "more than 1,000 inputs; split them among specs chained with from");
  }

  private Select select() {
    int count = spec.inputs().size();
    if (count == 0) {
      throw root.at("inputs").invalid("a spec needs inputs; list them, as in - table: orders");
    }
    if (count > Limits.INPUTS) {
      throw tooManyInputs(root.at("inputs"));
    }
    readAliases();
    Simple simple = spec.simple();
    Advanced advanced = spec.advanced();
    Select select =
        advanced != null ? advanced(advanced) : simple != null ? simple(simple) : alone();
    checkExpect();
    Compare compare = spec.compare();
    if (compare != null && problems.blocking(Blocks.EVERYTHING, Blocks.PORTS).isEmpty()) {
      Place at = root.at("compare");
      changes =
          problems.attempt(
              at, Blocks.PORTS, () -> CompareBinder.bind(compare, select, pairing, at, problems));
      changes =
          changes == null || pairing == null ? changes : changes.listed(pairing, surroundings);
    }
    return select;
  }

  private void readAliases() {
    for (String alias : spec.aliases()) {
      Place at = root.at("inputs").at(aliases.size()).at("alias");
      Name name = Name.of(alias);
      if (alias.isBlank()) {
        problems.add(at.invalid("an alias cannot be empty; give one, or remove the key"));
      } else if (places.putIfAbsent(name.key(), aliases.size()) != null) {
        problems.add(
            at.error(
                ErrorCode.DUPLICATE_NAME,
                "two inputs are called " + alias + "; give one another alias"));
      }
      aliases.add(name);
    }
  }

  /** The place of the input with that alias, or -1 once the problem is noted. */
  private int input(String alias, Place place) {
    Integer found = places.get(Name.of(alias).key());
    if (found == null) {
      String what = alias.isEmpty() ? "no input is chosen" : "no input " + alias;
      problems.add(
          place.error(ErrorCode.UNKNOWN_INPUT, what + Suggestions.forName(alias, spec.aliases())));
    }
    return found == null ? -1 : found;
  }

  private void checkExpect() {
    List<String> kept = spec.expect().noRejects();
    for (int i = 0; i < kept.size(); i++) {
      input(kept.get(i), root.at("expect").at("no_rejects").at(i));
    }
    Long maxRows = spec.expect().maxRows();
    if (maxRows != null && maxRows < 0) {
      problems.add(root.at("expect").at("max_rows").invalid("max_rows cannot be negative"));
    }
  }

  /** Binds the inputs, given the joins that follow and the input that each one adds. */
  private void bindInputs(List<Step> steps, List<Integer> added) {
    Numbering[] numbering = new Numbering[aliases.size()];
    Arrays.fill(numbering, ordered && steps.isEmpty() ? Numbering.OWN_ORDER : Numbering.NONE);
    Numbering decisive = spec.compare() == null ? Numbering.OWN_ORDER : Numbering.ANY_ORDER;
    BitSet padded = new BitSet();
    BitSet earlier = new BitSet();
    earlier.set(0);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      int right = Math.max(0, added.get(i));
      JoinType kind = Steps.kind(step.knownType());
      if (step.byPosition()) {
        numbering[0] = Numbering.OWN_ORDER;
        numbering[right] = Numbering.OWN_ORDER;
      } else if (isLookup(step)) {
        numbering[0] = LookupBinder.needsOrder(step, true) ? decisive : Numbering.ANY_ORDER;
        numbering[right] = LookupBinder.needsOrder(step, false) ? decisive : Numbering.ANY_ORDER;
      }
      if (kind.keepsRight() || kind == JoinType.OTHER) {
        padded.or(earlier);
      }
      padded.set(right, kind.keepsLeft() || kind == JoinType.OTHER);
      earlier.set(right);
    }
    InputBinder binder = new InputBinder(spec, surroundings, problems);
    for (int i = 0; i < aliases.size(); i++) {
      BoundInput input =
          binder.bind(spec.inputs().get(i), aliases.get(i), numbering[i], root.at("inputs").at(i));
      boolean marked = naming.shape() == Naming.Shape.NESTED && padded.get(i);
      inputs.add(marked && !input.range().columns().isOpen() ? input.marked() : input);
    }
    problems.endInputs();
  }

  private boolean isLookup(Step step) {
    JoinType type = step.knownType();
    return (LookupBinder.isLookup(step) || surroundings.listsEveryPair())
        && aliases.size() == 2
        && !step.byPosition()
        && type != null
        && type.fitsSimple();
  }

  private void checkLookup(Step step, Place place) {
    if (!step.lookup().isNone() && !step.using().isEmpty()) {
      problems.add(
          place
              .at("using")
              .invalid(
                  "take and once go with match or condition; list these keys under match, and merge them with naming: {keys: merge}"));
    } else if (!step.lookup().isNone() && !isLookup(step)) {
      problems.add(
          place.invalid(
              aliases.size() > 2
                  ? "take, once and passes need a spec of two inputs; chain two specs with from"
                  : "take, once and passes need an inner, left, right, full, semi or anti join that is not by position"));
    }
  }

  /** Pairs the two inputs, which then stand as the lookup has extended them. */
  private Expr lookUp(Step step, @Nullable Expr condition, Place place) {
    Pairing paired =
        new LookupBinder(step, place, problems)
            .bind(inputs.get(0), inputs.get(1), condition, surroundings);
    inputs.set(0, inputs.get(0).as(paired.left()));
    inputs.set(1, inputs.get(1).as(paired.right()));
    pairing = paired;
    return paired.on();
  }

  /** A lookup's keys are those that it states, and not the columns that it is joined on. */
  private OutputList outputs(Select select) {
    Select stated =
        pairing != null && select.from() instanceof Join join
            ? select.withFrom(join.withOn(pairing.everyPass()))
            : select;
    return new OutputList(
        Objects.requireNonNull(select.from()),
        KeyMerge.of(stated, naming),
        problems,
        Blocks.RESULT);
  }

  private List<SelectItem> items(OutputList outputs, Select select, Place place) {
    if (pairing != null && pairing.named() && select.from() instanceof Join join) {
      outputs.addNamed(pairing.matchedBy(join.kind()), "matched_by", place);
    }
    return outputs.items(names(), place);
  }

  private Select alone() {
    bindInputs(List.of(), List.of());
    if (inputs.size() > 1) {
      throw root.at("simple")
          .invalid("these inputs are not joined; add a simple or an advanced block");
    }
    order = ordered ? inputs.get(0).position() : null;
    return Select.of(inputs.get(0).everyColumn(), inputs.get(0).source());
  }

  private Select simple(Simple simple) {
    Place place = root.at("simple");
    if (aliases.size() != 2) {
      bindInputs(List.of(), List.of());
      throw root.at("inputs")
          .invalid(
              "Simple mode joins two inputs, and this spec has %d; %s"
                  .formatted(aliases.size(), aliases.size() < 2 ? "add one" : "use advanced"));
    }
    if (!simple.type().fitsSimple()) {
      problems.add(
          place
              .at("type")
              .invalid("Simple mode has no " + simple.type().words() + " join; use advanced"));
    } else if (simple.byPosition() && !simple.match().isEmpty()) {
      problems.add(place.at("by").invalid("a join has match or by, not both; remove one"));
    } else if (!simple.lookup().passes().isEmpty() && !simple.match().isEmpty()) {
      problems.add(
          place
              .at("passes")
              .invalid("a join has match or passes, not both; make the match rows a pass"));
    } else if (!simple.byPosition()
        && simple.match().isEmpty()
        && simple.lookup().passes().isEmpty()) {
      problems.add(
          place
              .at("match")
              .invalid("this join has no match rows; add one, as in {left: id, right: id}"),
          Blocks.PORTS);
    }
    Step step =
        new Step(
            "",
            simple.type().words(),
            null,
            List.of(),
            simple.match(),
            simple.byPosition(),
            simple.lookup());
    checkLookup(step, place);
    bindInputs(List.of(step), List.of(1));
    Expr paired = isLookup(step) ? lookUp(step, null, place) : null;
    BoundInput left = inputs.get(0);
    BoundInput right = inputs.get(1);
    Expr on =
        paired != null
            ? paired
            : simple.byPosition()
                ? samePosition(left.position(), right)
                : MatchRows.bind(
                    simple.match(),
                    InputScope.of(left.range()),
                    InputScope.of(right.range()),
                    place.at("match"),
                    problems);
    Join join =
        new Join(
            Steps.kind(simple.type()),
            left.source(),
            right.source(),
            on,
            simple.byPosition() ? BY_POSITION : Join.Form.PLAIN,
            place.at("type").span());
    order = simple.byPosition() ? positionAfter(join.kind(), left.position(), right) : null;
    Select select = Select.of(List.of(), join);
    OutputList outputs = outputs(select);
    outputs.addAll(simple.output(), place.at("output"));
    return select.withItems(items(outputs, select, place.at("output")));
  }

  private static Expr samePosition(Expr position, BoundInput right) {
    return Exprs.predicate(Operator.EQ, position, right.position());
  }

  private OutputNames names() {
    Map<Range, Expr> markers = new HashMap<>(0);
    for (BoundInput input : inputs) {
      if (input.marker() != null) {
        markers.put(input.range(), input.hidden(input.marker()));
      }
    }
    return new OutputNames(naming, spec.like() == Like.TALEND && inputs.size() == 2, markers);
  }

  private Select advanced(Advanced advanced) {
    Place place = root.at("advanced");
    DialectModel dialect = dialect(advanced.dialect(), place.at("dialect"));
    surroundings.wrote(dialect);
    List<Integer> added = addedInputs(advanced.joins(), place.at("joins"));
    bindInputs(advanced.joins(), added);
    boolean looksUp = added.equals(List.of(1)) && isLookup(advanced.joins().get(0));
    ChainBinder chain =
        looksUp
            ? lookupChain(advanced.joins().get(0), dialect, place.at("joins").at(0))
            : chain(dialect);
    BoundInput first = inputs.get(0);
    Expr position = first.rowNumber() == null ? Exprs.integer(0) : first.position();
    for (int i = 0; i < added.size(); i++) {
      if (added.get(i) > 0 && !looksUp) {
        Step step = advanced.joins().get(i);
        position = step(chain, step, inputs.get(added.get(i)), position, place.at("joins").at(i));
      }
    }
    boolean onlyByPosition = advanced.joins().stream().allMatch(Step::byPosition);
    order = onlyByPosition && first.rowNumber() != null ? position : null;
    String where = advanced.where();
    Place at = place.at("where");
    Expr filter =
        where == null || where.isBlank()
            ? null
            : problems.attempt(
                at, Blocks.PORTS, () -> chain.condition(new Fragment(where, at.span())));
    Select select = Select.of(List.of(), chain.from()).withWhere(filter);
    return select.withItems(expressions(chain, advanced, select, place.at("expressions")));
  }

  private ChainBinder chain(DialectModel dialect) {
    return new ChainBinder(dialect, surroundings.catalog(), inputs.get(0).source());
  }

  /** The only step of an Advanced spec, as a lookup. */
  private ChainBinder lookupChain(Step step, DialectModel dialect, Place place) {
    Expr condition = null;
    if (step.match().isEmpty() && step.lookup().passes().isEmpty()) {
      ChainBinder plain = chain(dialect);
      step(plain, step, inputs.get(1), Exprs.integer(0), place);
      condition = ((Join) plain.from()).on();
    }
    Expr on = lookUp(step, condition, place);
    ChainBinder chain = chain(dialect);
    chain.joinOn(
        Steps.kind(step.knownType()),
        inputs.get(1).source(),
        Join.Form.PLAIN,
        on,
        place.at("type").span());
    return chain;
  }

  /** The input that each step adds, or -1 for a step that cannot add one. */
  private List<Integer> addedInputs(List<Step> steps, Place place) {
    List<Integer> added = new ArrayList<>();
    BitSet joined = new BitSet();
    joined.set(0);
    for (Step step : steps) {
      Place at = place.at(added.size());
      int input = input(step.input(), at.at("input"));
      if (input >= 0 && joined.get(input)) {
        problems.add(
            at.at("input")
                .invalid(
                    step.input()
                        + " is already in the join; to join a table twice, list it twice under inputs"));
        input = -1;
      }
      joined.set(Math.max(0, input));
      Steps.check(step, at, problems);
      checkLookup(step, at);
      added.add(input);
    }
    int left = joined.nextClearBit(0);
    if (left < aliases.size() && !added.contains(-1)) {
      problems.add(
          place.invalid("no join adds " + aliases.get(left) + "; add one, or remove that input"));
    }
    return added;
  }

  /** Adds a step, and gives the position that the joined row has after it. */
  private Expr step(ChainBinder chain, Step step, BoundInput right, Expr position, Place place) {
    JoinType type = step.knownType();
    JoinType kind = Steps.kind(type);
    Span at = place.at("type").span();
    String sql = step.condition();
    boolean hasSql = sql != null && !sql.isBlank();
    Place how = place.at(hasSql ? "condition" : step.using().isEmpty() ? "type" : "using");
    From before = chain.from();
    problems.attempt(
        how,
        Blocks.PORTS,
        () -> {
          Join.Form form =
              new Join.Form(
                  type != null && type.isNatural(),
                  step.using().stream().map(Name::of).toList(),
                  step.byPosition(),
                  type == null ? Steps.words(step.type(), place.at("type")) : "");
          if (step.byPosition()) {
            chain.joinOn(kind, right.source(), form, samePosition(position, right), at);
          } else if (!step.match().isEmpty()) {
            InputScope own = InputScope.of(right.range());
            Expr on =
                MatchRows.bind(
                    step.match(), InputScope.of(before), own, place.at("match"), problems);
            chain.joinOn(kind, right.source(), form, on, at);
          } else if (hasSql || form.mergesKeys() || type == null || type == JoinType.CROSS) {
            Fragment condition = hasSql && sql != null ? new Fragment(sql, how.span()) : null;
            chain.join(kind, right.source(), form, condition, at);
          }
          return chain.from();
        });
    if (!chain.from().has(right.range())) {
      // Later steps and the outputs can still be checked, if the input is there for them to name.
      JoinType standIn = type != null && type.fitsSimple() ? kind : JoinType.OTHER;
      Join.Form form = new Join.Form(false, List.of(), false, step.type());
      chain.joinOn(standIn, right.source(), form, Exprs.TRUE, at);
    }
    return step.byPosition() ? positionAfter(kind, position, right) : position;
  }

  private static Expr positionAfter(JoinType kind, Expr position, BoundInput right) {
    if (kind == JoinType.FULL) {
      return Exprs.coalesce(position, right.position());
    }
    return kind == JoinType.RIGHT ? right.position() : position;
  }

  private List<SelectItem> expressions(
      ChainBinder chain, Advanced advanced, Select select, Place place) {
    OutputList outputs = outputs(select);
    List<Expression> entries = advanced.expressions();
    if (entries.isEmpty()) {
      addSql(chain, new Fragment("*", Span.NONE), outputs, place);
    }
    for (int i = 0; i < entries.size(); i++) {
      Place at = place.at(i);
      if (entries.get(i) instanceof Expression.Sql sql) {
        addSql(chain, new Fragment(sql.text(), at.span()), outputs, at);
      } else {
        outputs.add((Output) entries.get(i), at);
        written.add(List.of());
      }
    }
    return items(outputs, select, place);
  }

  /** Whether a select-list entry that gave so many outputs is a star, expanded or not. */
  public static boolean isStar(String sql, int outputs) {
    return outputs != 1 || sql.strip().startsWith("*") || sql.strip().endsWith(".*");
  }

  private void addSql(ChainBinder chain, Fragment sql, OutputList outputs, Place place) {
    @Nullable List<SelectItem> items = problems.attempt(place, Blocks.PORTS, () -> chain.item(sql));
    boolean fromStar = items != null && isStar(sql.text(), items.size());
    outputs.addSql(items, fromStar, place);
    written.add(items == null ? List.of() : items);
  }
}
