package dev.tenon.spec;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How far apart two numbers or two dates may be. The bound is included. */
public record Tolerance(BigDecimal amount, Unit unit) {
  private static final int MOST_DIGITS = 18;
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(?i)((?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:e[-+]?\\d{1,2})?) *(?:(%)|(day|hour|minute|second)s?)?");

  /** What the amount counts. */
  public enum Unit {
    /** The numbers' own unit. */
    NUMBER,
    /** Hundredths of the left value. */
    PERCENT,
    /** Of 24 hours each. */
    DAYS,
    HOURS,
    MINUTES,
    SECONDS;

    public boolean isTime() {
      return compareTo(DAYS) >= 0;
    }
  }

  /** Refuses a negative amount, and one of more than 18 digits. */
  public Tolerance {
    BigDecimal bare = amount.stripTrailingZeros();
    if (bare.signum() < 0
        || Math.max(bare.precision(), Math.max(bare.scale(), bare.precision() - bare.scale()))
            > MOST_DIGITS) {
      throw new TenonException(
          ErrorCode.INVALID_SPEC, "a tolerance is zero or more, and has at most 18 digits");
    }
    amount = bare.setScale(Math.max(0, bare.scale()));
  }

  /** Reads {@code 0.05}, {@code 2%} or {@code 3 days}; also hours, minutes and seconds. */
  public static Tolerance parse(String text) {
    Matcher parts = WRITTEN.matcher(text.strip());
    if (text.length() > 4 * MOST_DIGITS || !parts.matches()) {
      throw new TenonException(
          ErrorCode.INVALID_SPEC,
          "\"%s\" is not a tolerance; write 0.05, 2%% or 3 days (or hours, minutes, seconds)"
              .formatted(text));
    }
    String time = parts.group(3);
    Unit unit =
        time != null
            ? Unit.valueOf(time.toUpperCase(Locale.ROOT) + "S")
            : parts.group(2) != null ? Unit.PERCENT : Unit.NUMBER;
    return new Tolerance(new BigDecimal(parts.group(1)), unit);
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    return amount.toPlainString()
        + switch (unit) {
          case NUMBER -> "";
          case PERCENT -> "%";
          default ->
              " "
                  + unit.name()
                      .toLowerCase(Locale.ROOT)
                      .replaceFirst("s$", amount.compareTo(BigDecimal.ONE) == 0 ? "" : "s");
        };
  }
}
