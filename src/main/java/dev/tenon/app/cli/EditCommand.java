package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.app.editor.Editor;
import dev.tenon.app.editor.EditorSettings;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "edit", description = "Edit a join in a browser.")
final class EditCommand extends TenonCommand {
  private static final int HIGHEST_PORT = 65_535;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "A spec, new or existing, or a .sql file to start from. Without one, pick two data files.")
  private @Nullable Path file;

  @Option(
      names = "--port",
      order = 1,
      paramLabel = "N",
      description = "The port to listen on; any free one by default.")
  private int port;

  @Option(names = "--no-open", order = 2, description = "Only print the address.")
  private boolean noOpen;

  @Mixin private SourceOptions source = new SourceOptions();

  @Override
  void run(Report report) throws IOException, InterruptedException {
    if (port < 0 || port > HIGHEST_PORT) {
      throw wrongUsage("--port takes a number from 0 to " + HIGHEST_PORT);
    }
    try (Editor editor = start(report)) {
      report.text("Editing at " + editor.address() + "\nPress Ctrl-C to stop.");
      report.json(Json.object("address", editor.address().toString()));
      report.flush();
      if (!noOpen) {
        openBrowser(editor.address(), report);
      }
      editor.await();
    }
  }

  private Editor start(Report report) throws IOException {
    Path folder = Path.of("").toAbsolutePath();
    EditorSettings settings =
        new EditorSettings(source.withoutInputs(), source.keptFunctions(), List.of());
    if (file == null || !(Files.exists(file) || file.toString().equals("-"))) {
      return Editor.start(folder, file, port, settings);
    }
    SourceFile opened = SourceFiles.one(file, report);
    if (opened.isSpec() && opened.path() != null) {
      if (!source.inputs().isEmpty()) {
        throw wrongUsage("--input is for a SQL file here; change a spec's inputs in the editor");
      }
      return Editor.start(folder, opened.path(), port, settings);
    }
    FilesByPath files = new FilesByPath(folder, source.tenon().resolver());
    JoinPlan plan = source.plan(opened, source.tenon().withResolver(files));
    JoinSpec spec = plan.analyze().verdict().fitsSimple() ? plan.toSimple() : plan.toAdvanced();
    return Editor.startUnsaved(
        folder,
        files.readBy(spec),
        port,
        new EditorSettings(settings.compiler(), settings.keptFunctions(), files.paths()));
  }

  /**
   * Other users of the machine can read a command's arguments, so the browser is given a private
   * file that leads to the address, and not the token itself.
   */
  private static void openBrowser(URI address, Report report) {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String opener =
        system.startsWith("windows") ? "explorer" : system.startsWith("mac") ? "open" : "xdg-open";
    try {
      Path page = Files.createTempFile("tenon-edit-", ".html");
      page.toFile().deleteOnExit();
      Files.writeString(
          page, "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=" + address + "\">");
      new ProcessBuilder(opener, page.toString())
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      report.note("No browser could be started; open the address above.");
    }
  }
}
