package dev.tenon.compiler.dialect;

import org.jspecify.annotations.Nullable;

/**
 * The words of the clauses in which dialects differ.
 *
 * @param limit a limit; the hole is the count
 * @param limitOffset a limit with an offset: the count, then the offset
 * @param offset an offset alone
 * @param starExcept the word before a star's list of exceptions
 * @param exceptWord the word for EXCEPT between queries
 * @param dual a one-row table, where a select cannot go without FROM
 * @param suffix text after every query
 */
public record QueryRules(
    @Nullable Template limit,
    @Holes(2) @Nullable Template limitOffset,
    @Nullable Template offset,
    String starExcept,
    String exceptWord,
    String dual,
    String suffix) {}
