package dev.tenon.app.editor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.Port;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.Finding;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the page sends. Each question uses only some of the parts.
 *
 * @param page tells one browser tab from another
 * @param file the spec's file in that tab; null for the one that the editor was started on
 * @param spec the spec as it stands in the form, in the JSON of the file format
 * @param input an input's place, from 0
 * @param view changes when the page wants the rows read afresh
 * @param row a row's place in the view, from 0
 * @param step a step's number, from 1
 */
record Request(
    @Nullable String page,
    @Nullable String file,
    @Nullable JsonNode spec,
    @Nullable List<String> keptFunctions,
    boolean nativeText,
    boolean assumeTypes,
    @Nullable Integer input,
    @Nullable String port,
    @Nullable String view,
    @Nullable Sort sort,
    @Nullable String search,
    int row,
    @Nullable String dialect,
    @Nullable String path,
    @Nullable String revision,
    @Nullable Integer step,
    @Nullable String condition,
    Finding.@Nullable LooserRow looser) {

  /** The place of the column that a view is sorted by. */
  record Sort(int column, boolean descending) {}

  static <T> T required(@Nullable T part, String name) {
    if (part == null) {
      throw new TenonException(ErrorCode.INVALID_ARGUMENT, "the request has no " + name);
    }
    return part;
  }

  /** The port that is asked for, of the spec or else of one of its inputs alone. */
  SpecPort portOf(JoinSpec whole) {
    return input == null
        ? new SpecPort(whole, Port.of(required(port, "port")))
        : new SpecPort(Planner.onlyInput(whole, input), Port.OUT);
  }

  record SpecPort(JoinSpec spec, Port port) {}
}
