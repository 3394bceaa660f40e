package example;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Match;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelRunner;

/** Runs a join's ports on Java objects with Calcite, then writes a Calcite plan for a warehouse. */
public final class OnCalcite {
  /** Calcite takes each array for a table, and each public field for a column. */
  public static final class Shop {
    public final Contact[] orders = {
      new Contact(1, "Ann@example.com "), new Contact(2, "bob@example.com")
    };
    public final Contact[] customers = {
      new Contact(7, "ann@example.com"), new Contact(8, "cy@example.com")
    };
  }

  /** A row of either table. */
  public static final class Contact {
    public final int id;
    public final String mail;

    Contact(int id, String mail) {
      this.id = id;
      this.mail = mail;
    }
  }

  private OnCalcite() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:calcite:")) {
      SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
      SchemaPlus shop = root.add("shop", new ReflectiveSchema(new Shop()));

      Tenon tenon = Tenon.create(Catalog.fromCalcite(shop));
      JoinPlan plan =
          tenon.plan(
              JoinSpec.builder()
                  .input(Input.table("orders"))
                  .input(Input.table("customers"))
                  .match(Match.of("mail", "mail").ignoring(Match.Ignore.CASE, Match.Ignore.BLANKS))
                  .build());

      for (Port port : plan.ports()) {
        RelNode rel = plan.rel(port, builder(shop));
        try (PreparedStatement statement =
                connection.unwrap(RelRunner.class).prepareStatement(rel);
            ResultSet rows = statement.executeQuery()) {
          while (rows.next()) {
            System.out.println(port + " has id " + rows.getInt("id"));
          }
        }
      }

      // Build on a port with Calcite, and have Tenon write the whole for a warehouse.
      RelBuilder builder = builder(shop);
      RelNode lost =
          builder
              .push(plan.rel(Port.OUT0, builder))
              .aggregate(builder.groupKey(), builder.countStar("lost"))
              .build();
      System.out.println(tenon.plan(lost).sql(Dialect.of("duckdb")));
    }
  }

  private static RelBuilder builder(SchemaPlus schema) {
    return RelBuilder.create(Frameworks.newConfigBuilder().defaultSchema(schema).build());
  }
}
