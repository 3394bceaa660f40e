package example;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.jooq.Jooq;
import dev.tenon.spec.JoinSpec;
import java.math.BigDecimal;
import org.jooq.CloseableDSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Joins a jOOQ table to a jOOQ select, and reads the ports through jOOQ. */
public final class WithJooq {
  private WithJooq() {}

  public static void main(String[] args) {
    try (CloseableDSLContext dsl = DSL.using("jdbc:h2:mem:")) {
      dsl.execute("CREATE TABLE orders (id INT, customer INT, total DECIMAL(10,2))");
      dsl.execute("INSERT INTO orders VALUES (1, 7, 10.50), (2, 7, 4.25), (3, 8, 99.00)");
      dsl.execute("CREATE TABLE customers (id INT, active BOOLEAN)");
      dsl.execute("INSERT INTO customers VALUES (7, TRUE), (8, FALSE)");

      // Tables from jOOQ's code generator serve in the same way.
      Table<?> orders = dsl.meta().getTables("ORDERS").get(0);
      Table<?> customers = dsl.meta().getTables("CUSTOMERS").get(0);
      Field<Boolean> active = customers.field("ACTIVE", Boolean.class);

      Jooq jooq = Jooq.using(dsl);
      JoinPlan plan =
          Tenon.create()
              .plan(
                  JoinSpec.builder()
                      .input(jooq.input(orders))
                      .input(jooq.input(dsl.selectFrom(customers).where(active.eq(true))))
                      .match("customer", "id")
                      .build());

      for (Record order : jooq.query(plan, Port.OUT0)) {
        System.out.println("order " + order.get("ID") + " has no active customer");
      }

      Table<Record> joined = jooq.table(plan, Port.OUT1, "joined");
      Field<BigDecimal> sum = DSL.sum(joined.field("TOTAL", BigDecimal.class));
      System.out.println("the rest come to " + dsl.select(sum).from(joined).fetchSingle(sum));
    }
  }
}
