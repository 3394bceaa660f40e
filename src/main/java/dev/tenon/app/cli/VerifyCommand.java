package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.engine.Engines;
import dev.tenon.engine.Rows;
import dev.tenon.run.Session;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.verify.Difference;
import dev.tenon.verify.Sample;
import dev.tenon.verify.Verification;
import dev.tenon.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tenon verify}. */
@Command(
    name = "verify",
    description = "Run every port on each engine, and compare the rows with a reference.")
final class VerifyCommand extends TenonCommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = SourceFiles.DESCRIPTION)
  private List<Path> files = new ArrayList<>();

  @Mixin private EngineList engines = new EngineList();

  @Option(
      names = "--against",
      order = 20,
      paramLabel = "PORT=FILE",
      description = "Compare a port with the file that another tool wrote. Repeatable.")
  private Map<Port, String> against = new LinkedHashMap<>();

  @Option(
      names = "--port",
      order = 21,
      split = ",",
      paramLabel = "PORT",
      description = "The ports to check; by default the result and every input's rejects.")
  private List<Port> ports = new ArrayList<>();

  @Option(
      names = "--rounds",
      order = 22,
      paramLabel = "N",
      description = "How many sets of rows to generate for inputs that have none; 8 by default.")
  private int rounds = Verifier.DEFAULT_ROUNDS;

  @Option(
      names = "--seed",
      order = 23,
      paramLabel = "N",
      description = "Varies the generated rows.")
  private long seed = 1;

  @Mixin private SourceOptions source = new SourceOptions();

  @Override
  void run(Report report) throws IOException {
    if (rounds < 1 || rounds > 10_000) {
      throw wrongUsage("--rounds takes a number from 1 to 10000");
    }
    SourceFiles sources = source.files(files, path -> false, report);
    if (!against.isEmpty() && sources.paths().size() > 1) {
      throw wrongUsage("--against compares one join; give one FILE");
    }
    Tenon tenon = source.tenon();
    try (EngineList.Opened opened = engines.open(Engines.VERIFYING);
        Verifier verifier = new Verifier(opened.targets())) {
      source.forEach(sources, file -> verify(file, tenon, verifier, report));
    }
  }

  private void verify(SourceFile file, Tenon tenon, Verifier verifier, Report report) {
    try (Session session = Session.open()) {
      JoinPlan plan = session.planOverFiles(tenon, compiler -> source.plan(file, compiler));
      session.notes().forEach(report::note);
      Sample sample = Sample.read(plan, session.engine());
      Map<Port, Difference> comparisons = new LinkedHashMap<>();
      against.forEach(
          (port, path) ->
              comparisons.put(port, verifier.against(plan, port, sample, rowsOf(path))));
      Verification found =
          verifier.verify(plan, ports.isEmpty() ? plan.rowPorts() : ports, sample, rounds, seed);
      new VerifyOutput(report, file.name(), found, against, comparisons).print(engines.isGiven());
    }
  }

  private static Rows rowsOf(String path) {
    try (Session session = Session.open()) {
      JoinPlan plan = session.plan(JoinSpec.builder().input(Input.file(path)).build());
      Rows rows = session.engine().query(plan.sql(session.engine().dialect(), Port.OUT));
      return new Rows(plan.columns(Port.OUT).known(), rows.rows());
    }
  }
}
