package dev.tenon.compiler.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the CTEs of one WITH. */
final class WithBuilder {
  final List<QuerySyntax.Cte> ctes = new ArrayList<>();
  boolean recursive;
  @Nullable Unread macro;
}
