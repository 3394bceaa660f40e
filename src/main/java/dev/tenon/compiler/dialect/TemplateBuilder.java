package dev.tenon.compiler.dialect;

import java.util.ArrayList;
import java.util.List;

/** Builds a template piece by piece. */
public final class TemplateBuilder {
  private final List<String> texts = new ArrayList<>();
  private final List<Integer> holes = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  public TemplateBuilder text(String words) {
    text.append(words);
    return this;
  }

  public TemplateBuilder hole(int hole) {
    texts.add(text.toString());
    text.setLength(0);
    holes.add(hole);
    return this;
  }

  /** Adds a template whose holes are numbered from {@code firstHole}. */
  public TemplateBuilder template(Template template, int firstHole) {
    for (int i = 0; i < template.holes().size(); i++) {
      text(template.texts().get(i)).hole(firstHole + template.holes().get(i));
    }
    return text(template.texts().get(template.holes().size()));
  }

  public Template build(boolean isTerm) {
    texts.add(text.toString());
    return new Template(List.copyOf(texts), List.copyOf(holes), isTerm);
  }
}
