package dev.tenon.importer;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** An Alteryx package: a zip file of workflows, macros and data files. */
final class Archive {
  private Archive() {}

  static ZipFile open(Path file) throws IOException {
    try {
      // The zip format's own encoding, for the names that are not marked as UTF-8.
      return new ZipFile(file.toFile(), Charset.forName("IBM437"));
    } catch (ZipException e) {
      throw new TenonException(
          ErrorCode.INVALID_WORKFLOW,
          file + " is not a whole zip archive; export the workflow from Designer again",
          e);
    }
  }

  static void read(Path file, String stem, Findings findings) throws IOException {
    try (ZipFile zip = open(file)) {
      Map<String, ZipEntry> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (ZipEntry entry : zip.stream().filter(each -> !each.isDirectory()).toList()) {
        String inside = inside(entry.getName());
        if (inside == null) {
          findings.note(
              "", "left out " + entry.getName() + ", which is outside the archive's folder");
        } else if (!FilenameUtils.getName(inside).startsWith("._")) {
          members.put(inside, entry);
        }
      }
      List<String> workflows = members.keySet().stream().filter(Importer::isWorkflow).toList();
      if (workflows.isEmpty()) {
        throw new TenonException(
            ErrorCode.INVALID_WORKFLOW,
            file + " holds no .yxmd, .yxmc or .yxwz file; give a package that Designer exported");
      }
      List<String> main =
          workflows.stream().filter(name -> !name.matches("(?is).*\\.yxmc")).toList();
      WorkflowReader reader = new WorkflowReader(findings);
      // A macro is imported by itself only if no workflow has taken it in.
      for (String name : Stream.concat(main.stream(), workflows.stream()).distinct().toList()) {
        ZipEntry entry = Objects.requireNonNull(members.get(name));
        if (reader.hasInlined(entry.getName())) {
          continue;
        }
        boolean only = workflows.size() == 1 || main.equals(List.of(name));
        String own = only ? stem : stem + "_" + Findings.safe(FilenameUtils.getBaseName(name));
        FileFinder data =
            FileFinder.packed(file, findings.folder(), zip, members, name, stem + "_files");
        Workflow workflow = reader.read(file + "!" + name, zip.getInputStream(entry), data);
        new AlteryxImport(workflow, own, data, findings).run();
      }
    }
  }

  /** The path with forward slashes and no {@code ..}; null if it leads outside its folder. */
  static @Nullable String inside(String path) {
    if (path.matches("(?s)[/\\\\].*|.*[:\\p{Cntrl}].*")) {
      return null;
    }
    // The "./" keeps a leading "~" from being read as a home folder.
    return FilenameUtils.normalize("./" + path, true);
  }
}
