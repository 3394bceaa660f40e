package dev.tenon.runtime.duckdb;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.io.WKTWriter;
import org.locationtech.jts.io.geojson.GeoJsonReader;
import org.locationtech.proj4j.geodesic.Geodesic;
import org.locationtech.proj4j.geodesic.GeodesicMask;

/** Answers questions about shapes that are given as WKT or GeoJSON. Safe for many threads. */
final class Shapes {
  private static final int SHORTEST_KEPT = 80;
  private static final long MOST_CHARACTERS_KEPT = Runtime.getRuntime().maxMemory() / 40;

  // A polygon meets many points, and indexing its edges costs far more than one test.
  private final Supplier<Cache<String, PreparedGeometry>> prepared =
      Suppliers.memoize(
          () ->
              CacheBuilder.newBuilder()
                  .maximumWeight(MOST_CHARACTERS_KEPT)
                  .<String, PreparedGeometry>weigher((text, shape) -> text.length())
                  .build());

  /** The south, north, west or east side of the bounding box, for 0 to 3. */
  double edge(String text, int side) {
    Envelope box = shape(text).getGeometry().getEnvelopeInternal();
    return switch (side) {
      case 0 -> box.getMinY();
      case 1 -> box.getMaxY();
      case 2 -> box.getMinX();
      default -> box.getMaxX();
    };
  }

  boolean relate(String test, String first, String second, double distance) {
    PreparedGeometry a = shape(first);
    PreparedGeometry b = shape(second);
    if (a.getGeometry().isEmpty() || b.getGeometry().isEmpty()) {
      return false;
    }
    return switch (test) {
      case "contains" -> a.contains(b.getGeometry());
      case "intersects" ->
          first.length() > second.length()
              ? a.intersects(b.getGeometry())
              : b.intersects(a.getGeometry());
      case "metres" -> metres(onGlobe(a), onGlobe(b)) <= distance;
      default -> a.getGeometry().isWithinDistance(b.getGeometry(), distance);
    };
  }

  static String text(byte[] wkb) throws SQLException {
    try {
      return new WKTWriter(3).write(new WKBReader().read(wkb));
    } catch (ParseException e) {
      throw new SQLException("a shape cannot be read: " + e.getMessage(), e);
    }
  }

  private static double metres(Point a, Point b) {
    return Geodesic.WGS84.Inverse(a.getY(), a.getX(), b.getY(), b.getX(), GeodesicMask.DISTANCE)
        .s12;
  }

  private static Point onGlobe(PreparedGeometry shape) {
    if (shape.getGeometry() instanceof Point point && Math.abs(point.getY()) <= 90) {
      return point;
    }
    throw new IllegalArgumentException(
        "on files, GEOGRAPHY must be points as (longitude latitude), and one cell is "
            + StringUtils.abbreviate(shape.getGeometry().toText(), 60)
            + "; mark the column as GEOMETRY to measure on a plane");
  }

  private PreparedGeometry shape(String text) {
    return text.length() < SHORTEST_KEPT
        ? read(text)
        : prepared.get().asMap().computeIfAbsent(text, Shapes::read);
  }

  private static PreparedGeometry read(String text) {
    String bare = text.strip();
    try {
      Geometry shape =
          bare.startsWith("{")
              ? new GeoJsonReader().read(bare)
              : new WKTReader()
                  .read(bare.startsWith("SRID=") ? StringUtils.substringAfter(bare, ";") : bare);
      return PreparedGeometryFactory.prepare(shape);
    } catch (ParseException | RuntimeException e) {
      throw new IllegalArgumentException(
          "\"%s\" is not a shape in WKT or GeoJSON (%s); correct or empty that cell"
              .formatted(StringUtils.abbreviate(bare, 60), e.getMessage()),
          e);
    }
  }
}
