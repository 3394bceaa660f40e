package dev.tenon.runtime.files;

import dev.tenon.spec.FileOptions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Gives a cell's number to 15 digits and its date as ISO 8601, however the sheet displays them. */
final class SheetValues extends DataFormatter {
  private static final MathContext SPREADSHEET_DIGITS = new MathContext(15);

  /** Words, colours, locales and padding, but not the brackets of elapsed time. */
  private static final Pattern ORNAMENTS =
      Pattern.compile("(?i)\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|(?<=s)[.,]0+");

  private static final Pattern CODE = Pattern.compile("00+");

  private enum Shows {
    NUMBER,
    /** A number with zeros before it, such as a postcode. */
    CODE,
    DATE,
    DATE_AND_TIME,
    TIME
  }

  private final Map<String, Shows> formats = new HashMap<>();
  private final boolean from1904;
  private final char decimalMark;
  private boolean lastWasNumber;

  SheetValues(boolean from1904, FileOptions options) {
    this.from1904 = from1904;
    // Numbers must be in the notation that the options give to the sheet's text.
    this.decimalMark = ",".equals(options.decimal()) ? ',' : '.';
  }

  /** A stand-in for a built-in format of dates that each Asian locale spells its own way. */
  static @Nullable String localFormat(int id) {
    if (id == 32 || id == 33 || (id >= 75 && id <= 80 && id != 77)) {
      return "h:mm:ss";
    }
    return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
        ? "yyyy-mm-dd"
        : null;
  }

  /** Whether a number has been formatted since the last call. */
  boolean gaveNumber() {
    boolean gave = lastWasNumber;
    lastWasNumber = false;
    return gave;
  }

  @Override
  public String formatRawCellContents(double value, int formatIndex, String format) {
    Shows shows = formats.computeIfAbsent(format, SheetValues::shows);
    lastWasNumber =
        shows == Shows.NUMBER || shows == Shows.CODE || !DateUtil.isValidExcelDate(value);
    if (lastWasNumber) {
      return shows == Shows.CODE && value == Math.rint(value)
          ? super.formatRawCellContents(value, formatIndex, format)
          : BigDecimal.valueOf(value)
              .round(SPREADSHEET_DIGITS)
              .stripTrailingZeros()
              .toPlainString()
              .replace('.', decimalMark);
    }
    LocalDateTime time = DateUtil.getLocalDateTime(value, from1904, false);
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    if (value < 1 || (shows == Shows.TIME && format.contains("["))) {
      return value < 1 ? clock : 24 * (long) value + time.getHour() + clock.substring(2);
    }
    boolean dateOnly = time.toLocalTime().equals(LocalTime.MIDNIGHT) && shows == Shows.DATE;
    return time.toLocalDate() + (dateOnly ? "" : " " + clock);
  }

  private static Shows shows(String format) {
    String fields =
        StringUtils.substringBefore(ORNAMENTS.matcher(format).replaceAll(""), ';')
            .toLowerCase(Locale.ROOT);
    if (StringUtils.containsAny(fields, "0#?") || !StringUtils.containsAny(fields, "ymdhs")) {
      return CODE.matcher(format).matches() ? Shows.CODE : Shows.NUMBER;
    }
    if (!StringUtils.containsAny(fields, "hs")) {
      return Shows.DATE;
    }
    return StringUtils.containsAny(fields, "yd") ? Shows.DATE_AND_TIME : Shows.TIME;
  }
}
