package dev.tenon.runtime.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.Limits;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads an array of records, JSON Lines, or a GeoJSON feature collection. DuckDB's own reader would
 * turn 1.10 into 1.1. A nested value is stored as its JSON text.
 */
final class JsonReader {
  private static final int MOST_COLUMNS = 2000;
  private static final int LARGEST_EXPONENT = 400;
  private static final String FEATURES = "features";
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING).build())
          .build();

  private final DuckDbEngine engine;
  private final FileSource source;
  private final Map<String, Integer> places = new LinkedHashMap<>();
  private final List<JsonShape> shapes = new ArrayList<>();
  private boolean features;
  private long rows;

  JsonReader(DuckDbEngine engine, FileSource source) {
    this.engine = engine;
    this.source = source;
  }

  Part read(Name table) throws IOException {
    List<String> notes = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(source.text());
        DuckDbTextTable stored = engine.textTable(table)) {
      String wrapper = wrapper();
      if (wrapper != null) {
        notes.add("holds its records under \"" + wrapper + "\"");
        parser.nextToken();
        while (!wrapper.equals(parser.nextFieldName())) {
          parser.nextToken();
          parser.skipChildren();
        }
      }
      while (parser.nextToken() != null) {
        if (parser.isExpectedStartArrayToken()) {
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            stored.add(record(parser));
          }
        } else {
          stored.add(record(parser));
        }
        if (wrapper != null) {
          break;
        }
      }
      stored.widen(places.size());
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String cause = e.getOriginalMessage().replaceFirst("(?s) ?\\((for|start marker).*", "");
      throw at == null
          ? source.fault("cannot be read as JSON (" + cause + ")")
          : fault(at, "is not valid JSON (" + cause + "); correct it there");
    }
    if (places.isEmpty()) {
      throw source.fault("has no records, so its columns are not known; give it at least one");
    }
    Header header = Header.of(new ArrayList<>(places.keySet()), places.size());
    FileLoader.nameColumns(engine, table, header.names());
    notes.addAll(header.notes());
    Map<String, JsonShape> byName = new HashMap<>();
    header.names().forEach(name -> byName.put(name.key(), shapes.get(byName.size())));
    return new Part(
        source.name().toString(),
        table,
        header.names(),
        header.nameless(),
        byName,
        false,
        Set.of(),
        rows,
        row -> "record " + row,
        notes);
  }

  /**
   * The key of the records, if the file is one object with nothing else or a feature collection.
   */
  private @Nullable String wrapper() throws IOException {
    if (!FileKind.extension(source.name().toString()).matches("(geo)?json")) {
      return null;
    }
    try (JsonParser parser = JSON.createParser(source.text())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      int keys = 0;
      boolean collection = false;
      List<String> arrays = new ArrayList<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        keys++;
        if (parser.nextToken() == JsonToken.START_ARRAY) {
          boolean records = true;
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            records &= parser.isExpectedStartObjectToken();
            parser.skipChildren();
          }
          if (records) {
            arrays.add(key);
          }
        }
        collection |= key.equals("type") && "FeatureCollection".equals(parser.getText());
        parser.skipChildren();
      }
      if (parser.nextToken() != null) {
        return null;
      }
      features = collection && arrays.contains(FEATURES);
      return features ? FEATURES : keys == 1 && arrays.size() == 1 ? arrays.get(0) : null;
    }
  }

  private List<@Nullable String> record(JsonParser parser) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      throw fault(
          parser.currentTokenLocation(),
          "has a value that is not a record; write each row as {\"name\": value, ...}");
    }
    rows++;
    source.checkpoint().run();
    List<@Nullable String> cells = new ArrayList<>(places.size());
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      if (!features) {
        store(key, parser, cells);
      } else if (key.equals("properties")) {
        boolean some = parser.isExpectedStartObjectToken();
        while (some && parser.nextToken() == JsonToken.FIELD_NAME) {
          String property = parser.currentName();
          parser.nextToken();
          store(
              property.matches("geometry|feature_id") ? property + "_2" : property, parser, cells);
        }
      } else if (!key.equals("type")) {
        store(key.equals("geometry") ? key : "feature_" + key, parser, cells);
      }
    }
    return cells;
  }

  private void store(String key, JsonParser parser, List<@Nullable String> cells)
      throws IOException {
    int place = places.computeIfAbsent(key, added -> shapes.size());
    if (place == MOST_COLUMNS) {
      throw source.fault(
          "has over " + MOST_COLUMNS + " different keys; make it an array of like records");
    }
    if (place == shapes.size()) {
      shapes.add(new JsonShape());
    }
    while (cells.size() <= place) {
      cells.add(null);
    }
    if (parser.currentToken().isScalarValue()) {
      cells.set(place, scalar(parser, shapes.get(place)));
      return;
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      copy(parser, out, shapes.get(place));
    }
    cells.set(place, text.toString());
  }

  private @Nullable String scalar(JsonParser parser, JsonShape shape) throws IOException {
    String text = parser.getText();
    switch (parser.currentToken()) {
      case VALUE_NULL -> {
        return null;
      }
      case VALUE_TRUE, VALUE_FALSE -> shape.truth();
      case VALUE_STRING -> {
        if (text.indexOf(FileSource.UNDECODABLE) >= 0) {
          throw source.wrongEncoding(parser.currentTokenLocation().getLineNr(), text);
        }
        shape.string(text);
      }
      default -> {
        if (parser.isNaN() && !Character.isDigit(text.charAt(text.length() - 1))) {
          shape.string(text);
          return text;
        }
        if (text.contains("e") || text.contains("E")) {
          BigDecimal value = parser.getDecimalValue();
          if (Math.abs(value.scale()) > LARGEST_EXPONENT) {
            shape.string(text);
            return text;
          }
          text = value.toPlainString();
        }
        shape.number(text);
      }
    }
    return text;
  }

  private void copy(JsonParser parser, JsonGenerator out, JsonShape shape) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        shape.object();
        out.writeStartObject();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          out.writeFieldName(key);
          parser.nextToken();
          copy(parser, out, shape.field(key));
        }
        out.writeEndObject();
      }
      case START_ARRAY -> {
        JsonShape element = shape.element();
        out.writeStartArray();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          copy(parser, out, element);
        }
        out.writeEndArray();
      }
      case VALUE_STRING -> out.writeString(scalar(parser, shape));
      default -> {
        scalar(parser, shape);
        out.writeRawValue(parser.getText());
      }
    }
  }

  private RuntimeException fault(JsonLocation at, String problem) throws IOException {
    int line = Math.max(1, at.getLineNr());
    try (BufferedReader text = new BufferedReader(source.text())) {
      String shown = text.lines().skip(line - 1L).findFirst().orElse("");
      return shown.indexOf('\0') >= 0
          ? source.wrongEncoding(line, shown)
          : source.fault(line, shown, problem);
    }
  }
}
