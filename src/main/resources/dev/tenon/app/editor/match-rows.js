// The rows of "Match rows on": a column, an operator and a column.
import { remove, replace, set, toggle } from "./edits.js";
import { Picker } from "./picker.js";
import { CheckBox, h, Menu, Problems, problemsAt, RemoveButton, TextBox } from "./ui.js";

const OPERATORS = [
  ["=", "equals"],
  ["!=", "does not equal"],
  ["<", "is less than"],
  ["<=", "is at most"],
  [">", "is greater than"],
  [">=", "is at least"],
];
const NULL_SAFE = ["<=>", "equals, NULL too"];

/** The looser kinds of equality. Each is a key of its row, which holds how loose it is. */
const DISTANCES = {
  within: { text: "is close to", label: "Within", first: "0", hint: "0.05, 2% or 3 days" },
  similar: { text: "is similar to", label: "At least", first: "0.8", hint: "from 0 to 1" },
};

function withOperator({ within, similar, ...row }, chosen) {
  const distance = DISTANCES[chosen];
  return distance ? { ...row, op: "=", [chosen]: distance.first } : { ...row, op: chosen };
}

function Distance({ row, kind, field, onChange }) {
  const { label, hint } = DISTANCES[kind];
  return h(
    "label",
    { class: "row small distance", title: hint },
    label,
    h(TextBox, {
      name: `${field}.${kind}`,
      placeholder: hint,
      value: row[kind],
      onChange: (amount) => onChange({ ...row, [kind]: amount }),
    }),
  );
}

function MatchRow({ row, place, field, sides, defaultOp, problems, onChange, onRemove }) {
  const distance = Object.keys(DISTANCES).find((kind) => kind in row);
  const picker = (side) =>
    h(Picker, {
      label: `Column of ${sides[side].alias}, match row ${place + 1}`,
      name: `${field}.${side}`,
      placeholder: `column of ${sides[side].alias}`,
      value: row[side],
      choices: sides[side].columns,
      invalid: problemsAt(problems, `${field}.${side}`).length > 0,
      onChange: (name) => onChange({ ...row, [side]: name }),
    });
  const ignore = (what) =>
    h(
      CheckBox,
      {
        checked: row.ignore?.includes(what) ?? false,
        onChange: (on) => onChange(set(row, "ignore", toggle(row.ignore, what, on))),
      },
      `Ignore ${what}`,
    );
  return h(
    "div",
    { class: "entry", role: "group", "aria-label": `Match row ${place + 1}` },
    h(
      "div",
      { class: "row" },
      picker("left"),
      h(Menu, {
        label: `Operator, match row ${place + 1}`,
        name: `${field}.op`,
        class: "operator",
        value: distance ?? row.op ?? defaultOp,
        options: [
          ...OPERATORS,
          NULL_SAFE,
          ...Object.entries(DISTANCES).map(([kind, { text }]) => [kind, text]),
        ],
        onChange: (chosen) => onChange(withOperator(row, chosen)),
      }),
      picker("right"),
      h(RemoveButton, { label: `Remove match row ${place + 1}`, onClick: onRemove }),
    ),
    h(
      "div",
      { class: "row small" },
      distance && h(Distance, { row, kind: distance, field, onChange }),
      distance !== "within" && [ignore("case"), ignore("blanks")],
    ),
    h(Problems, { problems: problemsAt(problems, field) }),
  );
}

/** `sides` has the `alias` and `columns` of `left` and of `right`. */
export function MatchRows({ rows, field, onChange, ...shared }) {
  return rows.map((row, place) =>
    h(MatchRow, {
      ...shared,
      row,
      place,
      field: `${field}[${place}]`,
      onChange: (changed) => onChange(replace(rows, place, changed)),
      onRemove: () => onChange(remove(rows, place)),
    }),
  );
}
