// The "Expect" section: what must hold of the data.
import { set, toggle } from "./edits.js";
import { CheckBox, Field, h, Menu, Problems, problemsAt, Section, TextBox } from "./ui.js";

const RELATIONSHIPS = [
  ["", "any"],
  ["one-to-one", "one to one"],
  ["many-to-one", "many to one"],
  ["one-to-many", "one to many"],
  ["many-to-many", "many to many"],
];

export function Expect({ spec, outline, onChange }) {
  const { relationship = "", no_rejects: whole, max_rows: mostRows } = spec.expect ?? {};
  const change = (key, value) => onChange(set(spec, "expect", set(spec.expect, key, value)));
  return h(
    Section,
    { title: "Expect", action: h("span", { class: "hint" }, "A run stops if these do not hold") },
    h(
      "div",
      { class: "row" },
      h(
        Field,
        { label: "Relationship" },
        h(Menu, {
          name: "expect.relationship",
          value: relationship,
          options: RELATIONSHIPS,
          onChange: (chosen) => change("relationship", chosen),
        }),
      ),
      h(
        Field,
        { label: "Most rows" },
        h(TextBox, {
          name: "expect.max_rows",
          inputMode: "numeric",
          placeholder: "no limit",
          value: mostRows,
          onChange: (rows) => change("max_rows", rows),
        }),
      ),
    ),
    h(
      "div",
      { class: "row small" },
      outline.inputs.map(({ alias }) =>
        h(
          CheckBox,
          {
            checked: whole?.includes(alias) ?? false,
            onChange: (on) => change("no_rejects", toggle(whole, alias, on)),
          },
          `No rejects from ${alias}`,
        ),
      ),
    ),
    h(Problems, { problems: problemsAt(outline.problems, "expect") }),
  );
}
