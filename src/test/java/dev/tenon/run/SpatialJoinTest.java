package dev.tenon.run;

import static dev.tenon.run.Joins.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpatialJoinTest extends SessionTestBase {
  private static final String POINTS =
      """
      name,shape
      inside,POINT (1 1)
      edge,POINT (0 2)
      hole,POINT (5 5)
      near,"{""type"":""Point"",""coordinates"":[13,14]}"
      far,POINT (13 15)
      empty,POINT EMPTY
      none,
      """;
  private static final String ZONES =
      """
      {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"zone": "A"},
        "geometry": {"type": "Polygon", "coordinates":
          [[[0,0],[10,0],[10,10],[0,10],[0,0]], [[4,4],[6,4],[6,6],[4,6],[4,4]]]}}]}
      """;

  private RunResult join(String inputs, String condition) {
    return joins.run(
        """
        inputs: %s
        advanced:
          joins: [{input: in1, type: inner, condition: "%s"}]
          expressions: [in0.name]"""
            .formatted(inputs, condition));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ST_Contains(in1.geometry, in0.shape);      inside
          ST_Within(in0.shape, in1.geometry);        inside
          ST_Intersects(in0.shape, in1.geometry);    inside edge
          ST_DWithin(in0.shape, in1.geometry, 5);    inside edge hole near
          NOT ST_Intersects(in0.shape, in1.geometry); hole near far empty
          """)
  void joinsWktToGeoJson(String condition, String names) {
    joins.file("points.csv", POINTS);
    joins.file("zones.geojson", ZONES);
    RunResult result = join("[{file: points.csv}, {file: zones.geojson}]", condition);
    List<String> expected = List.of(names.split(" "));
    assertThat(rows(result, "out1")).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(rows(result, "out0")).hasSize(7 - expected.size());
  }

  /** Enough rows for a range join, whose unmatched rows DuckDB can get wrong. */
  @ParameterizedTest
  @ValueSource(strings = {"inner", "full"})
  void everyRowLandsOnOnePort(String type) {
    Random random = new Random(3);
    StringBuilder zones = new StringBuilder("size,area\n");
    StringBuilder points = new StringBuilder("x,y\n");
    int[][] corners = new int[300][];
    for (int i = 0; i < corners.length; i++) {
      int x = random.nextInt(400);
      int y = random.nextInt(400);
      corners[i] = new int[] {x, y, i % 9};
      zones.append(
          "%d,\"POLYGON ((%d %d, %d %3$d, %2$d %d, %2$d %3$d))\"\n"
              .formatted(i % 9, x, y, x + 20, y + 20));
    }
    int pairs = 0;
    int outside = 0;
    Set<int[]> used = new HashSet<>();
    for (int i = 0; i < 3000; i++) {
      int x = random.nextInt(400);
      int y = random.nextInt(400);
      points.append(x + "," + y + "\n");
      int before = pairs;
      for (int[] zone : corners) {
        if (x > zone[0] && y > zone[1] && x - zone[0] + y - zone[1] < 20 && x > 40 * zone[2]) {
          pairs++;
          used.add(zone);
        }
      }
      outside += pairs == before ? 1 : 0;
    }
    joins.file("points.csv", points.toString());
    joins.file("zones.csv", zones.toString());
    RunResult result =
        joins.run(
            """
            inputs: [{file: points.csv}, {file: zones.csv}]
            advanced:
              joins:
                - input: in1
                  type: %s
                  condition: ST_Within(ST_Point(in0.x, in0.y), in1.area) AND in0.x > 40 * in1.size"""
                .formatted(type));
    long unused = corners.length - used.size();
    assertThat(result.ports().stream().map(RunResult.PortRows::count))
        .containsExactlyElementsOf(
            type.equals("full")
                ? List.of(0L, pairs + outside + unused, 0L)
                : List.of((long) outside, (long) pairs, unused));
  }

  @Test
  void readsShapesFromParquet() {
    String file = DuckDbEngine.text(folder.resolve("points.parquet").toString());
    String points = "SELECT 'inside' AS name, 'POINT (1 1)'::GEOMETRY AS shape";
    joins.session().engine().execute("COPY (" + points + ") TO " + file);
    joins.file("zones.geojson", ZONES);
    String inputs = "[{file: points.parquet}, {file: zones.geojson}]";
    assertThat(rows(join(inputs, "ST_Within(in0.shape, in1.geometry)"), "out1"))
        .containsExactly("inside");
    assertThat(rows(joins.read("points.parquet"), "out")).containsExactly("inside|POINT (1 1)");
  }

  @Test
  void measuresGeographyInMetres() {
    // A degree of longitude on the equator is 111,319.49 metres.
    joins.file("a.csv", "name,shape\nacross,POINT (179.5 0)\n");
    joins.file("b.csv", "shape\nPOINT (-179.5 0)\n");
    String inputs =
        "[{file: a.csv, columns: {shape: GEOGRAPHY}}, {file: b.csv, columns: {shape: GEOGRAPHY}}]";
    assertThat(rows(join(inputs, "ST_DWithin(in0.shape, in1.shape, 111320)"), "out1")).hasSize(1);
    assertThat(rows(join(inputs, "ST_DWithin(in0.shape, in1.shape, 111319)"), "out1")).isEmpty();
    assertThatThrownBy(() -> join(inputs, "ST_Contains(in0.shape, in1.shape)"))
        .hasMessageContaining("mark the columns as GEOMETRY");
  }

  @Test
  void namesACellThatIsNoShape() {
    joins.file("points.csv", "name,shape\nbad,POINT (1)\n");
    joins.file("zones.geojson", ZONES);
    assertThatThrownBy(
            () ->
                join(
                    "[{file: points.csv}, {file: zones.geojson}]",
                    "ST_Within(in0.shape, in1.geometry)"))
        .hasMessageContaining("\"POINT (1)\" is not a shape")
        .hasMessageNotContaining("java.");
  }
}
