package dev.tenon.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, as its fenced blocks. */
record ManualPage(Path file, List<Block> blocks) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```([^\\n]*)\\n(.*?)^\\1```");

  /** A block; {@code info} holds the words after its opening fence, the language first. */
  record Block(List<String> info, String text) {
    boolean is(String language) {
      return info.get(0).equals(language);
    }

    /** The file that {@code title=NAME} says it is, if any. */
    Stream<String> title() {
      return info.stream().filter(w -> w.startsWith("title=")).map(w -> w.substring(6));
    }
  }

  static List<ManualPage> all() throws IOException {
    List<ManualPage> pages = new ArrayList<>();
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      for (Path file : Stream.concat(Stream.of(Path.of("README.md")), docs.sorted()).toList()) {
        if (file.toString().endsWith(".md") && Files.exists(file)) {
          pages.add(parse(file, Files.readString(file)));
        }
      }
    }
    return pages;
  }

  static ManualPage parse(Path file, String markdown) {
    return new ManualPage(
        file,
        FENCE
            .matcher(markdown)
            .results()
            .map(
                found ->
                    new Block(
                        List.of(found.group(2).strip().split(" +")),
                        found.group(3).indent(-found.group(1).length())))
            .toList());
  }

  boolean has(String language) {
    return blocks.stream().anyMatch(block -> block.is(language));
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
