package dev.tenon.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an {@code output} or {@code select} list: a column, a path or a star. Names are
 * plain text. Under {@code *}, the names in {@code except}, {@code rename} and {@code retype} may
 * have an alias.
 *
 * @param column {@code in0.id}, {@code id}, {@code in0.*}, {@code *} or {@code in0..customer.id}
 * @param as a column's new name
 * @param type the type to which a column is converted
 * @param except the columns that a star leaves out
 * @param prefix put before the name of each of a star's columns
 * @param rename new names for some of a star's columns, which keep their places
 * @param retype new types for some of a star's columns
 * @param rest whether a star leaves out the columns that other entries of the list name
 * @param optional whether names that the input lacks are passed over, and a column that is not
 *     renamed takes a prefix when it clashes, as a star's column does
 * @param orNull whether a value that {@code type} or {@code retype} cannot convert gives NULL, and
 *     not an error
 */
public record Output(
    String column,
    @Nullable String as,
    @Nullable String type,
    List<String> except,
    @Nullable String prefix,
    Map<String, String> rename,
    Map<String, String> retype,
    boolean rest,
    boolean optional,
    boolean orNull)
    implements Expression {
  public Output {
    column = Objects.requireNonNullElse(column, "");
    except = List.copyOf(except);
    rename = inOrder(rename);
    retype = inOrder(retype);
  }

  private static Map<String, String> inOrder(Map<String, String> map) {
    return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }

  public static Output of(String column) {
    return new Output(column, null, null, List.of(), null, Map.of(), Map.of(), false, false, false);
  }

  /** Every column that no other entry of the list names. */
  public static Output others() {
    return of("*").withRest(true);
  }

  /** Whether this stands for many columns. */
  public boolean isStar() {
    return column.equals("*") || column.endsWith(".*");
  }

  /** Whether this has nothing but its column. */
  public boolean isBare() {
    return equals(of(column));
  }

  public Output withColumn(String other) {
    return new Output(other, as, type, except, prefix, rename, retype, rest, optional, orNull);
  }

  public Output as(@Nullable String name) {
    return new Output(column, name, type, except, prefix, rename, retype, rest, optional, orNull);
  }

  public Output withType(@Nullable String other) {
    return new Output(column, as, other, except, prefix, rename, retype, rest, optional, orNull);
  }

  public Output withExcept(List<String> other) {
    return new Output(column, as, type, other, prefix, rename, retype, rest, optional, orNull);
  }

  public Output withPrefix(@Nullable String other) {
    return new Output(column, as, type, except, other, rename, retype, rest, optional, orNull);
  }

  public Output withRename(Map<String, String> other) {
    return new Output(column, as, type, except, prefix, other, retype, rest, optional, orNull);
  }

  public Output withRetype(Map<String, String> other) {
    return new Output(column, as, type, except, prefix, rename, other, rest, optional, orNull);
  }

  public Output withRest(boolean other) {
    return new Output(column, as, type, except, prefix, rename, retype, other, optional, orNull);
  }

  public Output withOptional(boolean other) {
    return new Output(column, as, type, except, prefix, rename, retype, rest, other, orNull);
  }

  public Output withOrNull(boolean other) {
    return new Output(column, as, type, except, prefix, rename, retype, rest, optional, other);
  }
}
