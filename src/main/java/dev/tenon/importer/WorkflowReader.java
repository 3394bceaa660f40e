package dev.tenon.importer;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.importer.Workflow.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the workflows of one file, and puts the macros that join rows in the place of their calls.
 */
final class WorkflowReader {
  private static final int MOST_TOOLS = 100_000;
  private static final Set<String> JOINS =
      Set.of("Join", "JoinMultiple", "AppendFields", "LockInJoin");

  /** Tools whose rows are supplied, and whose fields stay the same whatever their settings. */
  private static final Set<String> NOT_READ =
      Set.of("Filter", "Sort", "Unique", "Sample", "Message", "Test");

  private final Findings findings;
  private final Set<String> inlinedMembers = new HashSet<>();
  private int room = Limits.WORKFLOW;

  WorkflowReader(Findings findings) {
    this.findings = findings;
  }

  /** Reads a workflow, whose macros are among those files. It closes the stream. */
  Workflow read(String name, InputStream xml, FileFinder files) throws IOException {
    Workflow workflow = parse(name, xml, "");
    new Macros(files).inline(workflow, 0);
    return workflow;
  }

  /** Whether that member of an archive has been imported as part of a workflow that calls it. */
  boolean hasInlined(String member) {
    return inlinedMembers.contains(member);
  }

  private Workflow parse(String name, InputStream xml, String folder) throws IOException {
    try (xml) {
      byte[] bytes = Importer.bytes(findings.sourceName(), xml, room);
      room -= bytes.length;
      return Workflow.parse(name, bytes, folder);
    }
  }

  private final class Macros {
    private final FileFinder files;
    private final Map<String, Optional<Workflow>> byPath = new HashMap<>();

    Macros(FileFinder files) {
      this.files = files;
    }

    void inline(Workflow caller, int depth) throws IOException {
      int tools = caller.tools().size();
      for (Tool call : caller.tools()) {
        String path = call.node().first("EngineSettings").attribute("Macro");
        Workflow macro =
            Importer.isWorkflow(path) ? macro(call, call.fromWorkflow(path), depth) : null;
        if (macro != null) {
          tools += macro.tools().size();
          requireWithinLimits(tools <= MOST_TOOLS);
          caller.inline(call, macro);
        }
      }
    }

    /**
     * The macro with its own calls inlined; null if it is to stay a tool whose rows are supplied.
     */
    private @Nullable Workflow macro(Tool call, String path, int depth) throws IOException {
      requireWithinLimits(depth < Limits.NESTING);
      FileFinder.Located file = files.locate(path);
      // The entry is made first, so that a macro which calls itself finds nothing to inline.
      if (file.content() != null && byPath.putIfAbsent(file.path(), Optional.empty()) == null) {
        Workflow macro = readable(call, path, file.content().get());
        if (macro != null) {
          inline(macro, depth + 1);
          if (canInline(call, macro)) {
            byPath.put(file.path(), Optional.of(macro));
            Optional.ofNullable(file.member()).ifPresent(inlinedMembers::add);
          }
        }
      }
      return byPath.getOrDefault(file.path(), Optional.empty()).orElse(null);
    }

    private @Nullable Workflow readable(Tool call, String path, InputStream xml)
        throws IOException {
      try {
        return parse(FilenameUtils.getName(path), xml, FilenameUtils.getFullPath(path));
      } catch (TenonException e) {
        if (e.code() == ErrorCode.LIMIT_EXCEEDED) {
          throw e;
        }
        findings.note(call.id(), "its macro is locked or damaged, so its rows must be supplied");
        return null;
      }
    }

    private boolean canInline(Tool call, Workflow macro) {
      if (macro.tools().stream().noneMatch(tool -> JOINS.contains(tool.kind()))) {
        return false;
      }
      boolean varies =
          macro.repeats()
              || !macro.actedOn().stream().allMatch(tool -> NOT_READ.contains(tool.kind()));
      if (varies) {
        findings.note(
            call.id(),
            "its macro has joins, but repeats or changes its own tools as it runs, so its rows must be supplied");
      }
      return !varies;
    }

    private void requireWithinLimits(boolean within) {
      if (!within) {
        throw new TenonException(
            ErrorCode.LIMIT_EXCEEDED,
            "the macros of %s come to over 100,000 tools or 500 levels; import them one by one"
                .formatted(findings.sourceName()));
      }
    }
  }
}
