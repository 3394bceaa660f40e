package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.SpatialFunction.*;
import static dev.tenon.compiler.function.nested.NestedFunction.*;
import static dev.tenon.compiler.function.number.NumberFunction.*;
import static dev.tenon.compiler.function.text.TextFunction.*;
import static dev.tenon.compiler.function.time.TimeFunction.*;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tenon.compiler.calcite.CarriedFunction.Body;
import dev.tenon.compiler.function.nested.JsonPaths;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.PathStep;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.runtime.SpatialTypeUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.SimilarityInput;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Java code for the functions of {@code calcite.yaml} that Calcite has no equal of. */
final class Implementations {
  private static final Pattern OUTER_WHITE_SPACE =
      Pattern.compile("\\A\\p{IsWhite_Space}++|(?<!\\p{IsWhite_Space})\\p{IsWhite_Space}++\\z");

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  private static final Map<Function, Body> BODIES = new HashMap<>();

  static {
    BODIES.put(DIVIDE, Implementations::quotient);
    BODIES.put(DIVIDE_BY_TYPE, Implementations::quotient);
    BODIES.put(DIVIDE_IEEE, args -> args.real(0) / args.real(1));
    BODIES.put(MOD, Implementations::remainder);
    BODIES.put(
        SIGN,
        args -> (long) (args.hasFloat() ? Math.signum(args.real(0)) : args.exact(0).signum()));
    BODIES.put(BITWISE_AND, args -> args.whole(0) & args.whole(1));
    BODIES.put(BITWISE_OR, args -> args.whole(0) | args.whole(1));
    BODIES.put(BITWISE_XOR, args -> args.whole(0) ^ args.whole(1));
    BODIES.put(SQRT, args -> withinDomain(args, Math::sqrt));
    BODIES.put(LN, args -> withinDomain(args, Math::log));
    BODIES.put(LOG10, args -> withinDomain(args, Math::log10));

    // Calcite counts UTF-16 units where these count code points.
    BODIES.put(LENGTH, args -> args.codePoints(0).length);
    BODIES.put(SUBSTRING, args -> part(args.codePoints(0), args.whole(1), args.whole(2)));
    BODIES.put(SUBSTRING_FROM, args -> part(args.codePoints(0), args.whole(1), Long.MAX_VALUE / 2));
    BODIES.put(SUBSTRING_ANY, BODIES.get(SUBSTRING));
    BODIES.put(SUBSTRING_FROM_ANY, BODIES.get(SUBSTRING_FROM));
    BODIES.put(
        EDITS_BETWEEN,
        args ->
            LevenshteinDistance.getDefaultInstance()
                .apply(new CodePoints(args.codePoints(0)), new CodePoints(args.codePoints(1))));
    BODIES.put(STRPOS, Implementations::position);
    BODIES.put(REVERSE, args -> StringUtils.reverse(args.text(0)));
    BODIES.put(LPAD, args -> padding(args) + part(args.codePoints(0), 1, args.whole(1)));
    BODIES.put(RPAD, args -> part(args.codePoints(0), 1, args.whole(1)) + padding(args));
    BODIES.put(TRIM, args -> StringUtils.strip(args.text(0), " "));
    BODIES.put(LTRIM, args -> StringUtils.stripStart(args.text(0), " "));
    BODIES.put(RTRIM, args -> StringUtils.stripEnd(args.text(0), " "));
    BODIES.put(TRIM_CHARS, args -> trimmed(args, true, true));
    BODIES.put(LTRIM_CHARS, args -> trimmed(args, true, false));
    BODIES.put(RTRIM_CHARS, args -> trimmed(args, false, true));
    BODIES.put(SPLIT_PART, Implementations::splitPart);
    BODIES.put(LIKE, args -> like(args, -1));
    BODIES.put(LIKE_ESCAPE, args -> like(args, args.text(2).codePointAt(0)));
    BODIES.put(REGEXP_SUBSTR, args -> firstMatch(args, 0));
    BODIES.put(REGEXP_GROUP, args -> firstMatch(args, (int) args.whole(2)));
    BODIES.put(REGEXP_CONTAINS, args -> firstMatch(args, 0) != null);
    BODIES.put(REGEXP_MATCHES_ALL, args -> args.text(0).matches(args.text(1)));
    BODIES.put(REGEXP_REPLACE, args -> args.text(0).replaceAll(args.text(1), args.text(2)));
    BODIES.put(REGEXP_REPLACE_FIRST, args -> args.text(0).replaceFirst(args.text(1), args.text(2)));
    BODIES.put(
        REPLACE_CHARACTERS,
        args ->
            mapped(
                args,
                c ->
                    ArrayUtils.contains(args.codePoints(1), c)
                        ? args.codePoints(2)[ArrayUtils.indexOf(args.codePoints(1), c)]
                        : c));
    BODIES.put(CODE_POINT, args -> args.text(0).codePoints().findFirst().orElse(0));
    BODIES.put(REPEAT, args -> StringUtils.repeat(args.text(0), Math.toIntExact(args.whole(1))));
    BODIES.put(SPLIT, Implementations::parts);
    BODIES.put(MD5, args -> digest(args, "MD5"));
    BODIES.put(SHA1, args -> digest(args, "SHA-1"));
    BODIES.put(SHA256, args -> digest(args, "SHA-256"));
    BODIES.put(LOWER_ASCII, args -> mapped(args, c -> c < 128 ? Character.toLowerCase(c) : c));
    BODIES.put(UPPER_ASCII, args -> mapped(args, c -> c < 128 ? Character.toUpperCase(c) : c));
    BODIES.put(IGNORE_CASE, args -> mapped(args, c -> c == 'ς' ? 'σ' : Character.toLowerCase(c)));
    BODIES.put(IGNORE_BLANKS, args -> OUTER_WHITE_SPACE.matcher(args.text(0)).replaceAll(""));

    BODIES.put(
        MICROSECONDS_BETWEEN, args -> ChronoUnit.MICROS.between(args.moment(0), args.moment(1)));
    BODIES.put(EPOCH_SECONDS, args -> args.moment(0).toEpochSecond(ZoneOffset.UTC));
    BODIES.put(EPOCH_MICROSECONDS, args -> ChronoUnit.MICROS.between(EPOCH, args.moment(0)));
    BODIES.put(FROM_EPOCH_MICROSECONDS, args -> EPOCH.plus(args.whole(0), ChronoUnit.MICROS));
    BODIES.put(
        LAST_DAY, args -> args.moment(0).toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
    BODIES.put(
        MAKE_DATE,
        args ->
            LocalDate.of(
                Math.toIntExact(args.whole(0)),
                Math.toIntExact(args.whole(1)),
                Math.toIntExact(args.whole(2))));
    BODIES.put(FORMAT_MOMENT, args -> format(args).format(args.moment(0)));
    BODIES.put(PARSE_TIMESTAMP, Implementations::parsed);
    BODIES.put(
        UTC_TO_ZONE,
        args ->
            LocalDateTime.ofInstant(
                args.moment(0).toInstant(ZoneOffset.UTC), ZoneId.of(args.text(1))));

    BODIES.put(PATH, Implementations::path);
    BODIES.put(
        ARRAY_TO_STRING,
        args ->
            ((List<?>) args.get(0))
                .stream()
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .collect(Collectors.joining(args.text(1))));
    BODIES.put(JSON_VALUE, args -> json(args).isMissingNode() ? null : json(args).toString());
    BODIES.put(
        JSON_TEXT,
        args -> json(args).isContainerNode() ? json(args).toString() : json(args).asText(null));
    BODIES.put(ST_CONTAINS, args -> shape(args, 0).contains(shape(args, 1)));
    BODIES.put(ST_WITHIN, args -> shape(args, 0).within(shape(args, 1)));
    BODIES.put(ST_INTERSECTS, args -> shape(args, 0).intersects(shape(args, 1)));
    BODIES.put(ST_DWITHIN, args -> shape(args, 0).isWithinDistance(shape(args, 1), args.real(2)));
  }

  private Implementations() {}

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record CodePoints(int[] all) implements SimilarityInput<Integer> {
    @Override
    public Integer at(int place) {
      return all[place];
    }

    @Override
    public int length() {
      return all.length;
    }
  }

  /** The function's code; null if there is none. */
  static @Nullable Body of(Function function, @Nullable DatePart unit) {
    if (unit == null || !(function instanceof TimeFunction time)) {
      return unit == null ? BODIES.get(function) : null;
    }
    return switch (time) {
      case EXTRACT ->
          field(unit) == null
              ? null
              : args -> args.moment(0).getLong(Objects.requireNonNull(field(unit)));
      case DATE_ADD ->
          length(unit) == null
              ? null
              : args -> likeFirst(args, args.moment(0).plus(args.whole(1), length(unit)));
      case DATE_TRUNC ->
          length(unit) == null ? null : args -> likeFirst(args, start(args.moment(0), unit));
      case DATE_DIFF ->
          unit != DatePart.DAY
              ? null
              : args ->
                  ChronoUnit.DAYS.between(
                      args.moment(0).toLocalDate(), args.moment(1).toLocalDate());
      case TIME_ELAPSED ->
          unit != DatePart.SECOND
              ? null
              : args -> ChronoUnit.SECONDS.between(args.moment(0), args.moment(1));
      default -> null;
    };
  }

  private static Object quotient(Arguments args) {
    requireDivisor(args);
    return args.hasFloat()
        ? (Object) (args.real(0) / args.real(1))
        : args.exact(0).divide(args.exact(1), MathContext.DECIMAL128);
  }

  private static Object remainder(Arguments args) {
    requireDivisor(args);
    return args.hasFloat()
        ? (Object) (args.real(0) % args.real(1))
        : args.exact(0).remainder(args.exact(1));
  }

  private static void requireDivisor(Arguments args) {
    if (args.real(1) == 0) {
      throw new ArithmeticException("division by zero");
    }
  }

  private static double withinDomain(Arguments args, DoubleUnaryOperator function) {
    double result = function.applyAsDouble(args.real(0));
    if (!Double.isFinite(result) && Double.isFinite(args.real(0))) {
      throw new ArithmeticException(args.get(0) + " has no such root or logarithm");
    }
    return result;
  }

  private static String part(int[] text, long start, long length) {
    int from = (int) Math.min(Math.max(start - 1, 0), text.length);
    int to = (int) Math.min(Math.max(start - 1 + length, from), text.length);
    return new String(text, from, to - from);
  }

  private static int position(Arguments args) {
    int at = args.text(0).indexOf(args.text(1));
    return at < 0 ? 0 : args.text(0).codePointCount(0, at) + 1;
  }

  private static String padding(Arguments args) {
    int[] filler = args.codePoints(2);
    StringBuilder padding = new StringBuilder();
    long missing = args.whole(1) - args.codePoints(0).length;
    for (int i = 0; i < missing; i++) {
      padding.appendCodePoint(filler[i % filler.length]);
    }
    return padding.toString();
  }

  private static String trimmed(Arguments args, boolean leading, boolean trailing) {
    int[] text = args.codePoints(0);
    int from = 0;
    int to = text.length;
    while (leading && from < to && args.text(1).indexOf(text[from]) >= 0) {
      from++;
    }
    while (trailing && from < to && args.text(1).indexOf(text[to - 1]) >= 0) {
      to--;
    }
    return new String(text, from, to - from);
  }

  private static List<String> parts(Arguments args) {
    return List.of(args.text(0).split(Pattern.quote(args.text(1)), -1));
  }

  private static String splitPart(Arguments args) {
    return parts(args).stream().skip(args.whole(2) - 1).findFirst().orElse("");
  }

  private static @Nullable String firstMatch(Arguments args, int group) {
    Matcher found = Pattern.compile(args.text(1)).matcher(args.text(0));
    return found.find() ? found.group(group) : null;
  }

  private static String digest(Arguments args, String algorithm) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance(algorithm)
                  .digest(args.text(0).getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calcite's own _ takes no line break. */
  private static boolean like(Arguments args, int escape) {
    StringBuilder regex = new StringBuilder("(?s)");
    boolean escaped = false;
    for (int c : args.codePoints(1)) {
      if (escaped || c != escape) {
        regex.append(
            !escaped && c == '%'
                ? ".*"
                : !escaped && c == '_' ? "." : Pattern.quote(Character.toString(c)));
      }
      escaped = !escaped && c == escape;
    }
    return args.text(0).matches(regex.toString());
  }

  private static String mapped(Arguments args, IntUnaryOperator change) {
    int[] changed = args.text(0).codePoints().map(change).toArray();
    return new String(changed, 0, changed.length);
  }

  private static @Nullable TemporalField field(DatePart part) {
    return switch (part) {
      case YEAR -> ChronoField.YEAR;
      case QUARTER -> IsoFields.QUARTER_OF_YEAR;
      case MONTH -> ChronoField.MONTH_OF_YEAR;
      case WEEK -> IsoFields.WEEK_OF_WEEK_BASED_YEAR;
      case DAY -> ChronoField.DAY_OF_MONTH;
      case HOUR -> ChronoField.HOUR_OF_DAY;
      case MINUTE -> ChronoField.MINUTE_OF_HOUR;
      case SECOND -> ChronoField.SECOND_OF_MINUTE;
      case DAYOFYEAR -> ChronoField.DAY_OF_YEAR;
      case ISODOW -> ChronoField.DAY_OF_WEEK;
      default -> null;
    };
  }

  private static @Nullable TemporalUnit length(DatePart unit) {
    TemporalField field = field(unit);
    return field != null && unit.isLength() ? field.getBaseUnit() : null;
  }

  private static LocalDateTime start(LocalDateTime moment, DatePart unit) {
    LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case YEAR -> day.withDayOfYear(1);
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTH -> day.withDayOfMonth(1);
      case WEEK -> day.with(DayOfWeek.MONDAY);
      default -> moment.truncatedTo(length(unit));
    };
  }

  private static Object likeFirst(Arguments args, LocalDateTime moment) {
    Object first = args.get(0);
    if (first instanceof LocalDate) {
      return moment.toLocalDate();
    }
    return first instanceof LocalTime
        ? moment.toLocalTime()
        : first instanceof OffsetDateTime ? moment.atOffset(ZoneOffset.UTC) : moment;
  }

  private static DateTimeFormatter format(Arguments args) {
    return DateTimeFormatter.ofPattern(args.text(1).replace('y', 'u'), Locale.ROOT)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static LocalDateTime parsed(Arguments args) {
    TemporalAccessor fields = format(args).parse(args.text(0));
    return LocalDate.from(fields)
        .atTime(
            Objects.requireNonNullElse(
                fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
  }

  /** Each step is a field's name, or an index from 0. */
  private static @Nullable Object path(Arguments args) {
    Object value = args.get(0);
    for (int i = 1; value != null && i < args.values().size(); i++) {
      Object step = args.get(i);
      if (value instanceof List<?> list) {
        value = args.whole(i) < list.size() ? list.get((int) args.whole(i)) : null;
      } else {
        Map<?, ?> record = (Map<?, ?>) value;
        value =
            record.get(
                record.containsKey(step)
                    ? step
                    : record.keySet().stream()
                        .filter(key -> key.toString().equalsIgnoreCase(step.toString()))
                        .findFirst()
                        .map(Object.class::cast)
                        .orElse(step));
      }
    }
    return value;
  }

  private static JsonNode json(Arguments args) {
    try {
      JsonNode node = JSON.readTree(args.text(0));
      for (PathStep step : Objects.requireNonNull(JsonPaths.stepsOf(Exprs.text(args.text(1))))) {
        node =
            step instanceof PathStep.Index index
                ? node.path(index.place())
                : node.path(step.text());
      }
      return node;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("'" + args.text(0) + "' is not JSON", e);
    }
  }

  private static Geometry shape(Arguments args, int place) {
    return args.get(place) instanceof Geometry shape
        ? shape
        : SpatialTypeUtils.fromEwkt(args.text(place));
  }
}
