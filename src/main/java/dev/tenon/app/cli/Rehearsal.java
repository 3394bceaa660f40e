package dev.tenon.app.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/**
 * Runs the usual commands on small inputs, so that the launcher can archive the classes they load.
 */
public final class Rehearsal {
  private static final String MODEL =
      """
      {{ config(materialized='table') }}
      with recent as (
        select id, k, coalesce(n, 0) + 1 as n, cast(d as date) as d from {{ ref('a') }}
        where n between 1 and 9 and k in ('x', 'y') and d is not null
        union all select id, upper(k), n, d from a where exists (select 1 from b where b.id = a.id)
      )
      select r.k, count(*) as c, sum(case when r.n > 1 then 1.5 else 0 end) as s,
        row_number() over (order by r.k desc) as place
      from recent r left join (select * from b) b on r.id = b.id or r.k like 'a%'
      full join b as c on c.id = r.id
      group by r.k having count(*) > 1 order by 1 limit 5
      """;
  private static final String SCHEMA =
      "create table a (id int, k varchar(9), n int, d date); create table b (id int, m int);";
  private static final String SPEC =
      """
      version: 1
      inputs: [{table: a, columns: {id: INT, k: VARCHAR}}, {table: b, columns: {id: INT}}]
      simple: {match: [{left: id, right: id}], output: [in0.*, {column: in1.id, as: other}]}
      """;

  /** An @ stands for the folder of the inputs. */
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "compile @/m.sql @/s.join.yaml --schema @/schema --to postgres,h2,mysql,snowflake",
          "compile @/m.sql --from databricks --to databricks --port out,rejects.r --out @/out",
          "compile @/s.join.yaml --to bigquery --dbt",
          "analyze @",
          "analyze @ --json",
          "convert @/s.join.yaml --to advanced",
          "explain @/s.join.yaml",
          "join @/a.csv @/a.csv --on id --out @/rows --save @/j.join.yaml",
          "doctor @/j.join.yaml");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("tenon-");
    try {
      Files.writeString(folder.resolve("m.sql"), MODEL);
      Files.writeString(folder.resolve("schema"), SCHEMA);
      Files.writeString(folder.resolve("s.join.yaml"), SPEC);
      Files.writeString(folder.resolve("a.csv"), "id,k\n1,x\n,y\n");
      for (String command : COMMANDS) {
        String[] words =
            Arrays.stream(command.split(" "))
                .map(word -> word.replace("@", folder.toString()))
                .toArray(String[]::new);
        if (Main.run(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, words)
            != 0) {
          throw new IllegalStateException("failed: " + command);
        }
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }
}
