package dev.tenon.compiler.specbind;

import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A spec and its query. Where there are problems, the query has stand-ins for the parts at fault.
 *
 * @param written for each of an Advanced spec's expressions, what its SQL gave before any naming;
 *     none for an entry that is not SQL. With no expressions, the one entry is what {@code *} gave.
 * @param order what orders the result's rows, where the spec has one input or joins only by
 *     position
 * @param rowNumbers the hidden row number of each input that has one
 * @param pairing how a lookup pairs its rows; null for a plain join
 * @param changes null if the spec has no {@code compare}
 */
public record BoundSpec(
    JoinSpec spec,
    Select select,
    List<List<SelectItem>> written,
    @Nullable Expr order,
    Map<Range, Expr> rowNumbers,
    @Nullable Pairing pairing,
    @Nullable Changes changes,
    Problems problems) {}
