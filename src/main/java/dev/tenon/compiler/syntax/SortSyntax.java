package dev.tenon.compiler.syntax;

import org.jspecify.annotations.Nullable;

/** One key of an ORDER BY; {@code nullsFirst} is null where it does not say. */
public record SortSyntax(Term key, boolean descending, @Nullable Boolean nullsFirst) {}
