package dev.tenon.dbt;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Like;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Turns joins into dbt models for one warehouse, and collects the sources that they read. Each
 * method gives the files that are new to the project. One thread uses it at a time.
 */
public final class DbtProject {
  /** The name of the file that {@link #sources} gives. */
  public static final String SOURCES = "sources.yml";

  private final Tenon tenon;
  private final Dialect target;
  private final DbtSources sources;

  /** For each file given out, by its path in lower case, the port that it holds. */
  private final Map<String, String> origins = new HashMap<>();

  /** Starts a project; {@code tenon} is the compiler that makes the plans given to it. */
  public DbtProject(Tenon tenon, Dialect target) {
    this.tenon = tenon;
    this.target = target;
    this.sources = new DbtSources(target);
  }

  /** Keeps the sources of an earlier run. A file that Tenon did not write is refused. */
  public void keepSources(SourceText earlier) {
    sources.keep(earlier);
  }

  /**
   * The ports that get models unless others are asked for: the plan's default ones, and L, J and R
   * for an Alteryx Join, though its keys may need an Advanced spec.
   */
  public static List<Port> ports(JoinPlan plan) {
    JoinSpec spec = plan.spec();
    Advanced advanced = spec == null || spec.like() != Like.ALTERYX ? null : spec.advanced();
    boolean isJoinTool =
        advanced != null
            && advanced.joins().size() == 1
            && advanced.joins().get(0).knownType() == JoinType.INNER;
    return isJoinTool ? plan.rowPorts() : plan.ports();
  }

  /** The model {@code STEM_PORT}, after the models that it reads through {@code from}. */
  public List<DbtFile> model(String stem, JoinPlan plan, Port port) {
    return newFiles(DbtNames.model(stem, port) + ".sql", stem, plan, port);
  }

  /** A test that fails on the keys that break the spec's {@code expect}, if it has one. */
  public List<DbtFile> tests(String stem, JoinPlan plan) {
    JoinSpec spec = plan.spec();
    return spec == null || spec.expect().isEmpty()
        ? List.of()
        : newFiles(
            "tests/" + DbtNames.valid(stem + "_expect") + ".sql", stem, plan, Port.VIOLATIONS);
  }

  /** The declaration of every table that the models so far read. */
  public DbtFile sources() {
    return new DbtFile(SOURCES, sources.toYaml());
  }

  private List<DbtFile> newFiles(String path, String stem, JoinPlan plan, Port port) {
    Batch batch = new Batch();
    batch.add(path, stem, plan, port);
    origins.putAll(batch.claimed);
    return List.copyOf(batch.files);
  }

  /** A model with those it depends on, which join the project together or not at all. */
  private final class Batch {
    final List<DbtFile> files = new ArrayList<>();
    final Map<String, String> claimed = new HashMap<>();

    void add(String path, String stem, JoinPlan plan, Port port) {
      JoinSpec spec = plan.spec();
      Path file = spec == null ? null : spec.file();
      if (!claim(path, port + " of " + (file == null ? stem : file.toAbsolutePath().normalize()))) {
        return;
      }
      JoinPlan linked = spec == null ? plan : withRefs(spec, plan);
      files.add(new DbtFile(path, ModelWriter.write(linked, port, target, sources)));
    }

    private boolean claim(String path, String origin) {
      String key = path.toLowerCase(Locale.ROOT);
      String earlier =
          origins.containsKey(key) ? origins.get(key) : claimed.putIfAbsent(key, origin);
      if (earlier != null && !earlier.equals(origin)) {
        throw new TenonException(
            ErrorCode.DUPLICATE_NAME,
            path + " would hold both " + earlier + " and " + origin + "; rename one of them");
      }
      return earlier == null;
    }

    private JoinPlan withRefs(JoinSpec spec, JoinPlan plan) {
      Map<String, Table> models = new LinkedHashMap<>();
      JoinSpec linked = withRefs(spec, models);
      if (models.isEmpty()) {
        return plan;
      }
      Catalog.Builder catalog = Catalog.builder();
      models.values().forEach(catalog::table);
      for (Table table : tenon.catalog().tables()) {
        if (table.path().size() > 1 || !models.containsKey(table.path().get(0).key())) {
          catalog.table(table);
        }
      }
      return tenon.withCatalog(catalog.build()).plan(linked);
    }

    private JoinSpec withRefs(JoinSpec spec, Map<String, Table> models) {
      return spec.toBuilder().inputs(withRefs(spec.inputs(), spec, models)).build();
    }

    private List<Input> withRefs(List<Input> inputs, JoinSpec holder, Map<String, Table> models) {
      List<Input> linked = new ArrayList<>();
      for (Input input : inputs) {
        Source source = input.source();
        if (source instanceof Source.From from) {
          Table model = upstream(from, holder);
          models.put(model.path().get(0).key(), model);
          source = new Source.Ref(model.path().get(0).text());
        } else if (source instanceof Source.Inline inline) {
          source = new Source.Inline(withRefs(inline.spec(), models), inline.port());
        } else if (source instanceof Source.Union union) {
          source = new Source.Union(withRefs(union.inputs(), holder, models), union.align());
        }
        linked.add(input.withSource(source));
      }
      return linked;
    }

    private Table upstream(Source.From from, JoinSpec holder) {
      JoinPlan plan = tenon.plan(tenon.resolver().spec(from.path(), holder));
      Port port = asDefault(Port.of(from.port()), plan);
      String stem = JoinSpec.stem(from.path());
      String model = DbtNames.model(stem, port);
      add(model + ".sql", stem, plan, port);
      return new Table(List.of(Name.plain(model)), plan.columns(port));
    }
  }

  /** A port has two names for two inputs; the model takes the one that is written by default. */
  private static Port asDefault(Port port, JoinPlan plan) {
    if (port.isResult()) {
      return ports(plan).contains(Port.OUT1) ? Port.OUT1 : Port.OUT;
    }
    return port.alias() == null ? port : plan.rejectsOf(Objects.requireNonNull(port.alias()));
  }
}
