package dev.tenon.compiler;

import dev.tenon.SourceTextRule;
import dev.tenon.catalog.Catalog;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.util.Map;

/**
 * What a user has told the compiler, besides the join.
 *
 * @param inputs replacements for inputs, by alias or table name
 */
public record CompilerSettings(
    Catalog catalog,
    Resolver resolver,
    SourceTextRule sourceText,
    TargetOptions options,
    Map<String, Source> inputs) {}
