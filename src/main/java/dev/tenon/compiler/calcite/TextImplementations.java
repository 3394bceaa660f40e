package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.text.TextFunction.*;

import dev.tenon.compiler.calcite.CarriedFunction.Body;
import dev.tenon.compiler.plan.Function;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.SimilarityInput;
import org.jspecify.annotations.Nullable;

/** Java code for functions of text. */
final class TextImplementations {
  private static final Pattern OUTER_WHITE_SPACE =
      Pattern.compile("\\A\\p{IsWhite_Space}++|(?<!\\p{IsWhite_Space})\\p{IsWhite_Space}++\\z");

  private TextImplementations() {}

  static void addTo(Map<Function, Body> bodies) {
    // Calcite counts UTF-16 units where these count code points.
    bodies.put(LENGTH, args -> args.codePoints(0).length);
    bodies.put(SUBSTRING, args -> part(args.codePoints(0), args.whole(1), args.whole(2)));
    bodies.put(SUBSTRING_FROM, args -> part(args.codePoints(0), args.whole(1), Long.MAX_VALUE / 2));
    bodies.put(SUBSTRING_ANY, bodies.get(SUBSTRING));
    bodies.put(SUBSTRING_FROM_ANY, bodies.get(SUBSTRING_FROM));
    bodies.put(
        EDITS_BETWEEN,
        args ->
            LevenshteinDistance.getDefaultInstance()
                .apply(new CodePoints(args.codePoints(0)), new CodePoints(args.codePoints(1))));
    bodies.put(STRPOS, TextImplementations::position);
    bodies.put(REVERSE, args -> StringUtils.reverse(args.text(0)));
    bodies.put(LPAD, args -> padding(args) + part(args.codePoints(0), 1, args.whole(1)));
    bodies.put(RPAD, args -> part(args.codePoints(0), 1, args.whole(1)) + padding(args));
    bodies.put(TRIM, args -> StringUtils.strip(args.text(0), " "));
    bodies.put(LTRIM, args -> StringUtils.stripStart(args.text(0), " "));
    bodies.put(RTRIM, args -> StringUtils.stripEnd(args.text(0), " "));
    bodies.put(TRIM_CHARS, args -> trimmed(args, true, true));
    bodies.put(LTRIM_CHARS, args -> trimmed(args, true, false));
    bodies.put(RTRIM_CHARS, args -> trimmed(args, false, true));
    bodies.put(SPLIT_PART, TextImplementations::splitPart);
    bodies.put(LIKE, args -> like(args, -1));
    bodies.put(LIKE_ESCAPE, args -> like(args, args.text(2).codePointAt(0)));
    bodies.put(REGEXP_SUBSTR, args -> firstMatch(args, 0));
    bodies.put(REGEXP_GROUP, args -> firstMatch(args, (int) args.whole(2)));
    bodies.put(REGEXP_CONTAINS, args -> firstMatch(args, 0) != null);
    bodies.put(REGEXP_MATCHES_ALL, args -> args.text(0).matches(args.text(1)));
    bodies.put(REGEXP_REPLACE, args -> args.text(0).replaceAll(args.text(1), args.text(2)));
    bodies.put(REGEXP_REPLACE_FIRST, args -> args.text(0).replaceFirst(args.text(1), args.text(2)));
    bodies.put(
        REPLACE_CHARACTERS,
        args ->
            mapped(
                args,
                c ->
                    ArrayUtils.contains(args.codePoints(1), c)
                        ? args.codePoints(2)[ArrayUtils.indexOf(args.codePoints(1), c)]
                        : c));
    bodies.put(CODE_POINT, args -> args.text(0).codePoints().findFirst().orElse(0));
    bodies.put(REPEAT, args -> StringUtils.repeat(args.text(0), Math.toIntExact(args.whole(1))));
    bodies.put(SPLIT, TextImplementations::parts);
    bodies.put(MD5, args -> digest(args, "MD5"));
    bodies.put(SHA1, args -> digest(args, "SHA-1"));
    bodies.put(SHA256, args -> digest(args, "SHA-256"));
    bodies.put(LOWER_ASCII, args -> mapped(args, c -> c < 128 ? Character.toLowerCase(c) : c));
    bodies.put(UPPER_ASCII, args -> mapped(args, c -> c < 128 ? Character.toUpperCase(c) : c));
    bodies.put(IGNORE_CASE, args -> mapped(args, c -> c == 'ς' ? 'σ' : Character.toLowerCase(c)));
    bodies.put(IGNORE_BLANKS, args -> OUTER_WHITE_SPACE.matcher(args.text(0)).replaceAll(""));
  }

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
}
