package dev.tenon.compiler.source;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads one document strictly: no tags, no aliases and no repeated keys. */
public final class Yaml {
  private final SourceText source;
  private final ErrorCode code;
  private final Iterator<Event> events;
  private int lastCodePoint;
  private int lastOffset;

  private Yaml(SourceText source, ErrorCode code) {
    this.source = source;
    this.code = code;
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Limits.TEXT + 1)
            // One buffer, since the reader copies it on every refill within a long scalar.
            .setBufferSize(source.text().length() + 2)
            .build();
    this.events = new ParserImpl(settings, new StreamReader(settings, source.text()));
  }

  /** The document's root; {@code code} is that of any error about its shape. */
  public static YamlNode read(SourceText source, ErrorCode code) {
    if (source.text().length() > Limits.TEXT) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED, source.name() + " is over the limit of 16 MB of text");
    }
    Yaml yaml = new Yaml(source, code);
    try {
      return yaml.document();
    } catch (MarkedYamlEngineException e) {
      int at = yaml.offset(e.getProblemMark());
      int odd = source.text().lastIndexOf('\u00A0', at);
      if (odd >= 0 && source.span(at, at).line() - source.span(odd, odd).line() <= 1) {
        throw new TenonException(
            ErrorCode.SYNTAX,
            "YAML does not take a no-break space for a space; type a plain one",
            source.span(odd, odd + 1));
      }
      throw new TenonException(
          ErrorCode.SYNTAX,
          e.getProblem() + "; check the indentation, and put text with : or # in quotes",
          source.span(at, at));
    } catch (YamlEngineException e) {
      throw new TenonException(ErrorCode.SYNTAX, source.name() + ": " + e.getMessage(), e);
    }
  }

  private YamlNode document() {
    events.next();
    if (events.next().getEventId() != Event.ID.DocumentStart) {
      throw new TenonException(code, "the file is empty", source.span(0, 0));
    }
    YamlNode root = node(events.next(), null, 0);
    events.next();
    Event after = events.next();
    if (after.getEventId() != Event.ID.StreamEnd) {
      throw new TenonException(code, "a second document starts here; keep one", span(after));
    }
    return root;
  }

  private YamlNode node(Event event, @Nullable Span key, int depth) {
    Span at = span(event);
    Span keyAt = key == null ? at : key;
    if (depth > Limits.NESTING) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED, "more than " + Limits.NESTING + " levels of nesting", at);
    }
    if (event instanceof ScalarEvent scalar) {
      refuseTag(scalar.getTag(), at);
      return new YamlNode(scalar.getValue(), !scalar.isPlain(), null, null, code, at, keyAt);
    }
    if (!(event instanceof CollectionStartEvent start)) {
      throw new TenonException(
          code,
          "YAML aliases are not allowed; write the value out, or put text with * in quotes",
          at);
    }
    refuseTag(start.getTag(), at);
    Event next = events.next();
    if (start.getEventId() == Event.ID.SequenceStart) {
      List<YamlNode> elements = new ArrayList<>();
      for (; next.getEventId() != Event.ID.SequenceEnd; next = events.next()) {
        elements.add(node(next, null, depth + 1));
      }
      return new YamlNode(null, false, elements, null, code, at.to(span(next)), keyAt);
    }
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    for (; next.getEventId() != Event.ID.MappingEnd; next = events.next()) {
      YamlNode name = node(next, null, depth + 1);
      if (entries.put(name.text(), node(events.next(), name.at(), depth + 1)) != null) {
        throw name.error("the key " + name.text() + " is repeated; keep one");
      }
    }
    return new YamlNode(null, false, null, entries, code, at.to(span(next)), keyAt);
  }

  private void refuseTag(Optional<String> tag, Span at) {
    if (tag.isPresent()) {
      throw new TenonException(
          code, "text that starts with ! is a YAML tag; put it in quotes, as in \"!=\"", at);
    }
  }

  private Span span(Event event) {
    int start = offset(event.getStartMark());
    return source.span(start, Math.max(start, offset(event.getEndMark())));
  }

  /** Marks count code points and spans count chars; stepping from the last keeps this linear. */
  private int offset(Optional<Mark> mark) {
    int codePoint = mark.map(Mark::getIndex).orElse(lastCodePoint);
    lastOffset = source.text().offsetByCodePoints(lastOffset, codePoint - lastCodePoint);
    lastCodePoint = codePoint;
    return lastOffset;
  }
}
