package dev.tenon.doctor;

import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.lookup.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Why the rows of a lookup have no partner, pass by pass. */
final class LookupMisses {
  private LookupMisses() {}

  static List<Finding> of(Questions questions, Pairing pairing, SideCounts all) {
    List<Finding> findings = new ArrayList<>();
    if (all.withoutPartner() == 0) {
      return findings;
    }
    Breakdown.Group nulls = all.nullKeys();
    if (nulls.rows() > 0 && !pairing.named()) {
      findings.add(
          new Finding(
              Finding.Kind.NULL_KEYS,
              1,
              all.input(),
              nulls.rows(),
              Words.rowsOf(all.label(), nulls.rows(), "has", "have") + " a NULL key and no partner",
              List.copyOf(nulls.examples()),
              "Fill in the keys",
              null));
    }
    for (Rule pass : pairing.passes()) {
      SideCounts side = all.under(pass);
      List<Finding> own = new ArrayList<>(NearMisses.of(questions, 1, side));
      own.addAll(CloseMisses.of(questions, side, pass));
      own.forEach(
          finding ->
              findings.add(
                  finding.inLookup(
                      pairing.named()
                          ? "in pass " + pass.name().replaceFirst("^pass ", "") + ", "
                          : "")));
    }
    return findings;
  }

  /** The lookup's match rows and picks, on one line. */
  static String text(Questions questions, Pairing pairing) {
    List<String> passes = new ArrayList<>();
    for (Rule pass : pairing.passes()) {
      List<String> rows = new ArrayList<>(pass.exact().stream().map(questions::text).toList());
      pass.measures().forEach(measure -> rows.add(CloseMisses.text(questions, measure)));
      String pick =
          pass.once()
              ? ", once"
              : pass.takesOne() ? ", take " + pass.take().name().toLowerCase(Locale.ROOT) : "";
      passes.add((pairing.named() ? pass.name() + ": " : "") + String.join(" AND ", rows) + pick);
    }
    return String.join("; then ", passes);
  }
}
