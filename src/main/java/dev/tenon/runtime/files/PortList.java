package dev.tenon.runtime.files;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The hidden list of the files that Tenon has written in a folder. It is locked while it is open,
 * so that runs put their files in place one after another.
 */
final class PortList implements AutoCloseable {
  private static final String NAME = ".tenon-ports";

  /** One file as it was written, and the join and data that it came from. */
  private record Entry(String run, String stamp, String name) {}

  private final Path folder;
  private final FileChannel file;
  private final List<Entry> entries = new ArrayList<>();

  PortList(Path folder) throws IOException {
    this.folder = folder;
    this.file =
        FileChannel.open(
            folder.resolve(NAME),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            LinkOption.NOFOLLOW_LINKS);
    try {
      file.lock();
    } catch (IOException noLocks) {
      // Some network file systems have none, and still take files.
    }
    for (String line :
        new String(Channels.newInputStream(file).readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .toList()) {
      String[] parts = line.split("\t", 3);
      // The list may have come with the folder from anywhere, so it names nothing outside it.
      if (parts.length == 3
          && !StringUtils.containsAny(parts[2], "/\\:\0")
          && Files.isRegularFile(folder.resolve(parts[2]))) {
        entries.add(new Entry(parts[0], parts[1], parts[2]));
      }
    }
  }

  private static String stamp(Path file) throws IOException {
    return Files.size(file) + " " + Files.getLastModifiedTime(file);
  }

  /** The files of other joins or data, each with whether it is still as it was written. */
  Map<Path, Boolean> ofOtherRuns(String run) throws IOException {
    Map<Path, Boolean> files = new TreeMap<>();
    for (Entry entry : entries) {
      Path path = folder.resolve(entry.name);
      if (!entry.run.equals(run)) {
        files.merge(path, entry.stamp.equals(stamp(path)), Boolean::logicalOr);
      }
    }
    return files;
  }

  /** Lists a draft under the name that it is about to get. */
  void add(String run, String name, Path draft) throws IOException {
    entries.add(new Entry(run, stamp(draft), name));
  }

  /** Forgets the files that are gone, replaced or changed. */
  void prune() throws IOException {
    for (Entry entry : List.copyOf(entries)) {
      Path path = folder.resolve(entry.name);
      if (!Files.exists(path) || !entry.stamp.equals(stamp(path))) {
        entries.remove(entry);
      }
    }
  }

  void save() throws IOException {
    String text =
        entries.stream()
            .map(entry -> entry.run + "\t" + entry.stamp + "\t" + entry.name + "\n")
            .collect(Collectors.joining());
    file.truncate(0).write(StandardCharsets.UTF_8.encode(text), 0);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
