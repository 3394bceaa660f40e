package dev.tenon.spec;

import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field of a spec, such as {@code simple.match[1].left}, and where it stands in the text. */
public final class Place {
  /** The root of a spec that a program built. */
  public static final Place NOWHERE = new Place(null, null, -1, null, Set.of());

  private final @Nullable Place parent;
  private final @Nullable String key;
  private final int index;
  private final @Nullable YamlNode node;
  private final Set<String> changedKeys;

  private Place(
      @Nullable Place parent,
      @Nullable String key,
      int index,
      @Nullable YamlNode node,
      Set<String> changedKeys) {
    this.parent = parent;
    this.key = key;
    this.index = index;
    this.node = node;
    this.changedKeys = changedKeys;
  }

  static Place root(YamlNode node) {
    return new Place(null, null, -1, node, Set.of());
  }

  /** This place, less a key whose value is no longer what the text says. */
  Place changed(String name) {
    if (node == null) {
      return this;
    }
    Set<String> more = new HashSet<>(changedKeys);
    more.add(name);
    return new Place(parent, key, index, node, more);
  }

  public Place at(String name) {
    boolean written = node != null && node.isMapping() && !changedKeys.contains(name);
    YamlNode child = written && node != null ? node.mapping().get(name) : null;
    return new Place(this, name, -1, child, Set.of());
  }

  public Place at(int place) {
    boolean written = node != null && node.isList() && place < node.list().size();
    YamlNode child = written && node != null ? node.list().get(place) : null;
    return new Place(this, null, place, child, Set.of());
  }

  @Nullable YamlNode node() {
    return node;
  }

  /** The field's name; empty for the whole spec. */
  public String field() {
    if (parent == null) {
      return "";
    }
    String before = parent.field();
    return key == null ? before + "[" + index + "]" : before.isEmpty() ? key : before + "." + key;
  }

  /** The field's text, or that of the nearest field around it that was written. */
  public Span span() {
    Place written = this;
    while (written.node == null && written.parent != null) {
      written = written.parent;
    }
    return (written.node == null ? Span.NONE : written.node.at()).inField(fieldOrNull());
  }

  public TenonException error(ErrorCode code, String message) {
    return new TenonException(List.of(new Diagnostic(code, message, span(), fieldOrNull())));
  }

  /** A breach of the format's rules at this field. */
  public TenonException invalid(String message) {
    return error(ErrorCode.INVALID_SPEC, message);
  }

  /** The failure with this field and this place wherever it has none of its own. */
  public TenonException locate(TenonException failure) {
    List<Diagnostic> located = new ArrayList<>();
    for (Diagnostic each : failure.diagnostics()) {
      located.add(
          new Diagnostic(
              each.code(),
              each.message(),
              each.at().isKnown() ? each.at() : span(),
              each.field() == null ? fieldOrNull() : each.field(),
              each.remedies()));
    }
    return new TenonException(located);
  }

  private @Nullable String fieldOrNull() {
    return parent == null ? null : field();
  }
}
