package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

public class CompilingAloneTest {
  /** A program that only compiles. */
  public static final class Compiler implements Supplier<String> {
    @Override
    public String get() {
      Tenon tenon =
          Tenon.create(Catalog.fromDdl("CREATE TABLE a (id INT); CREATE TABLE b (id INT)"));
      JoinPlan parsed = tenon.parse("SELECT * FROM a JOIN b ON a.id = b.id", Dialect.of("spark"));
      JoinPlan plan = tenon.plan(JoinSpec.parse(parsed.toSimple().toYaml()));
      return plan.analyze().verdict()
          + " "
          + plan.lineage(Port.OUT).size()
          + " "
          + plan.sql(Dialect.of("postgres"), Port.OUT0);
    }
  }

  @Test
  void compilingLoadsNeitherCalciteNorJooq() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    List<String> loaded = new ArrayList<>();
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      Supplier<?> program =
          (Supplier<?>) loader.loadClass(Compiler.class.getName()).getConstructor().newInstance();
      assertThat(program.get()).asString().startsWith("SIMPLE 2 SELECT");
    }
    assertThat(loaded).contains(Tenon.class.getName());
    assertThat(loaded).noneMatch(name -> name.matches("org\\.(apache\\.calcite|jooq)\\..*"));
  }
}
