package dev.tenon.app.editor;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * What the page sends. Each question uses only some of the parts.
 *
 * @param page tells one browser tab from another
 * @param spec the spec as it stands in the form, in the JSON of the file format
 * @param input an input's place, from 0
 * @param step a step's number, from 1
 */
record Request(
    @Nullable String page,
    @Nullable JsonNode spec,
    @Nullable Integer input,
    @Nullable String port,
    @Nullable String dialect,
    @Nullable String path,
    @Nullable String revision,
    @Nullable Integer step,
    @Nullable String condition) {}
