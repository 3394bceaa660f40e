// The "Compare" section: the cells in which the two rows of a pair differ.
import { sameName, set, toggle } from "./edits.js";
import { oneLine } from "./picker.js";
import { CheckBox, h, Problems, problemsAt, Section, TextBox } from "./ui.js";

function ComparedColumn({ compare, column, onChange }) {
  const written = (names = []) => names.find((name) => sameName(name, column)) ?? column;
  const excepted = written(compare.except);
  const key = written(Object.keys(compare.within ?? {}));
  const isCompared = !compare.except?.includes(excepted);
  const within = (amount) => set(compare, "within", set(compare.within, key, amount));
  return h(
    "div",
    { class: "star-column" },
    h(
      CheckBox,
      {
        "aria-label": `Compare ${oneLine(column)}`,
        checked: isCompared,
        onChange: (on) =>
          onChange(set(within(""), "except", toggle(compare.except, excepted, !on))),
      },
      h("span", { class: "column-name" }, oneLine(column)),
    ),
    h("span", { class: "hint" }, isCompared && "within"),
    h(TextBox, {
      label: `Tolerance of ${oneLine(column)}`,
      name: `compare.within.${key}`,
      placeholder: "exactly",
      disabled: !isCompared,
      value: Object.hasOwn(compare.within ?? {}, key) ? compare.within[key] : "",
      onChange: (amount) => onChange(within(amount)),
    }),
  );
}

export function Compare({ spec, outline, onChange }) {
  const { compare, ...without } = spec;
  const change = (changed) => onChange({ ...spec, compare: changed });
  const onOff = h(
    CheckBox,
    {
      name: "compare",
      checked: Boolean(compare),
      onChange: (on) => (on ? change({}) : onChange(without)),
    },
    "List the cells that differ",
  );
  return (
    (compare || spec.inputs.length === 2) &&
    h(
      Section,
      { title: "Compare", action: onOff },
      compare &&
        h(
          "div",
          { class: "star star-columns" },
          outline.sharedColumns.map((column) =>
            h(ComparedColumn, { compare, column, onChange: change }),
          ),
        ),
      h(Problems, { problems: problemsAt(outline.problems, "compare") }),
    )
  );
}
