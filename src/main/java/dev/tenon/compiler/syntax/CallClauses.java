package dev.tenon.compiler.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an aggregate or window call has besides its arguments. */
public record CallClauses(
    boolean distinct,
    @Nullable Term filter,
    List<SortSyntax> orderBy,
    boolean withinGroup,
    boolean ignoreNulls,
    @Nullable WindowSyntax over) {
  public static final CallClauses NONE =
      new CallClauses(false, null, List.of(), false, false, null);
}
