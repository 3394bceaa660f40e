package dev.tenon.compiler.plan;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A unit of time, or a part of a date. A word that dialects read differently is not listed. */
public enum DatePart {
  YEAR("years yr yrs yy yyyy"),
  QUARTER("quarters qtr"),
  MONTH("months mon mons mm"),
  /** Starts on Monday, and is numbered as ISO 8601 says. */
  WEEK("weeks"),
  DAY("days dd d dayofmonth"),
  HOUR("hours hr hrs hh h"),
  MINUTE("minutes min mins mi"),
  SECOND("seconds sec secs ss s"),
  DAYOFYEAR("doy day_of_year"),
  /** From 1 for Monday to 7 for Sunday. */
  ISODOW("dayofweek_iso dayofweekiso iso_day_of_week");

  private static final Map<String, DatePart> BY_WORD = new HashMap<>();

  static {
    for (DatePart unit : values()) {
      BY_WORD.put(unit.word(), unit);
      for (String synonym : unit.synonyms.split(" ", -1)) {
        BY_WORD.put(synonym, unit);
      }
    }
  }

  private final String word = name().toLowerCase(Locale.ROOT);
  private final String synonyms;

  DatePart(String synonyms) {
    this.synonyms = synonyms;
  }

  public static @Nullable DatePart of(String word) {
    return BY_WORD.get(word.toLowerCase(Locale.ROOT));
  }

  public String word() {
    return word;
  }

  /** Whether this is a length of time, and not only a part of a date. */
  public boolean isLength() {
    return compareTo(SECOND) <= 0;
  }

  public boolean isWithinDay() {
    return this == HOUR || this == MINUTE || this == SECOND;
  }
}
