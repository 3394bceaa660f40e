package dev.tenon.compiler.plan;

import dev.tenon.SourceTextRule;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.source.Comment;
import dev.tenon.diagnostic.SourceText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bound query and what is known of its source.
 *
 * @param home the dialect in which its verbatim text, unknown functions and typed-in join types are
 *     valid; null if it has none, as for a Simple spec
 * @param preamble text that stands before the query, such as a dbt {@code config} call
 * @param comments those of the source, which a plan made from this one does not have
 * @param model the source, if it has Jinja that is translated branch by branch
 */
public record Plan(
    Query query,
    @Nullable DialectModel home,
    TextRule text,
    List<Verbatim> preamble,
    List<Comment> comments,
    @Nullable SourceText model,
    TextOrder order) {
  public Plan(Query query, @Nullable DialectModel home, TextRule text, List<Verbatim> preamble) {
    this(query, home, text, preamble, List.of(), null);
  }

  public Plan(
      Query query,
      @Nullable DialectModel home,
      TextRule text,
      List<Verbatim> preamble,
      List<Comment> comments,
      @Nullable SourceText model) {
    this(
        query,
        home,
        text,
        preamble,
        comments,
        model,
        home != null && text != TextRule.EXACT && home.has(TextFeature.ORDER_VARIES)
            ? TextOrder.UNSTATED
            : TextOrder.AS_EQUALITY);
  }

  /** How the source orders text, where its equality is exact. */
  public enum TextOrder {
    /** By the same rule as its equality. */
    AS_EQUALITY,
    /** By its database's collation, which is not known. */
    UNSTATED,
    /** Without case, and then with small letters first. */
    DICTIONARY
  }

  /** How the source compares text. */
  public enum TextRule {
    /** By code point on every engine, as in a spec. */
    EXACT,
    /** SQL text: as the home dialect does when that is the target, and by code point elsewhere. */
    HOME_OR_EXACT,
    /** SQL text: as the home dialect does when that is the target, and ignoring case elsewhere. */
    HOME_OR_IGNORE_CASE,
    /** SQL text that depends on its database's collation, so only the home dialect will do. */
    HOME_ONLY
  }

  /** A plan with a spec's rules and no home dialect. */
  public static Plan of(Query query) {
    return new Plan(query, null, TextRule.EXACT, List.of());
  }

  public Plan withQuery(Query other) {
    return new Plan(other, home, text, preamble, List.of(), null, order);
  }

  /** Whether the target is the engine that this plan was written for. */
  public boolean isHome(DialectModel target) {
    return home != null && home.isSameEngine(target);
  }

  /** This plan with the user's word on a collation that its SQL does not state. */
  public Plan withSourceText(SourceTextRule stated) {
    if (order == TextOrder.UNSTATED && stated != SourceTextRule.UNSTATED) {
      return new Plan(
          query,
          home,
          text,
          preamble,
          comments,
          model,
          stated == SourceTextRule.EXACT ? TextOrder.AS_EQUALITY : TextOrder.DICTIONARY);
    }
    if (text != TextRule.HOME_ONLY || stated == SourceTextRule.UNSTATED) {
      return this;
    }
    return new Plan(
        query,
        home,
        stated == SourceTextRule.EXACT ? TextRule.HOME_OR_EXACT : TextRule.HOME_OR_IGNORE_CASE,
        preamble,
        comments,
        model);
  }

  public Plan withoutPreamble() {
    return new Plan(query, home, text, List.of(), List.of(), null, order);
  }
}
