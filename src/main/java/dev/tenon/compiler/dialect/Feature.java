package dev.tenon.compiler.dialect;

/** A behaviour that a dialect has or lacks. Each group of a dialect file has an enum of its own. */
public sealed interface Feature
    permits JdbcFeature,
        SyntaxFeature,
        NameFeature,
        TextFeature,
        ValueFeature,
        JoinFeature,
        QueryFeature,
        CallFeature,
        CastFeature,
        Workaround {}
