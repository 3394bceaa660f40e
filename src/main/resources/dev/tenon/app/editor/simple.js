// The form of Simple mode.
import { useAnswer } from "./api.js";
import { remove, replace, set } from "./edits.js";
import { Rules, withBlankRow, withNewPass } from "./lookup.js";
import { OutputEntry, ResultColumns } from "./outputs.js";
import { KeyRates, matchRow } from "./start.js";
import {
  AddButton,
  Button,
  CheckBox,
  Field,
  Fragment,
  h,
  Menu,
  problemsAt,
  Section,
  TextBox,
  useRef,
} from "./ui.js";

const TYPES = [
  ["inner", "Inner Join"],
  ["left", "Left Outer Join"],
  ["right", "Right Outer Join"],
];
const KEPT_TYPES = [
  ["full", "Full Outer Join"],
  ["semi", "Semi Join"],
  ["anti", "Anti Join"],
];

function JoinType({ simple, outline, onChange }) {
  const type = simple.type ?? "inner";
  // A type from Advanced mode stays on the menu, so that the keyboard can come back to it.
  const seen = useRef(new Set()).current.add(type);
  return h(
    Section,
    { title: "Join type" },
    h(
      "div",
      { class: "row" },
      h(Menu, {
        label: "Join type",
        name: "simple.type",
        class: "join-type",
        value: type,
        options: [...TYPES, ...KEPT_TYPES.filter(([kept]) => seen.has(kept))],
        onChange: (chosen) => onChange({ ...simple, type: chosen }),
      }),
      h("span", { class: "hint" }, outline.keeps && `Keeps ${outline.keeps}.`),
    ),
  );
}

function Suggestions({ about, onPick }) {
  const { inputs, like } = about.spec;
  const keys = useAnswer("keys", { ...about, spec: { version: 1, inputs, like } });
  return h(
    Fragment,
    null,
    h("p", { class: "hint" }, "The join needs at least one match row."),
    keys.value?.length > 0 &&
      h(
        "div",
        { class: "choices" },
        keys.value
          .slice(0, 3)
          .map((pair) =>
            h(
              Button,
              { kind: "choice", onClick: () => onPick(matchRow(pair)) },
              h(KeyRates, { pair }),
            ),
          ),
      ),
  );
}

function Matching({ spec, about, outline, onChange }) {
  const { simple } = spec;

  const [left, right] = outline.inputs;
  if (simple.by) {
    const byColumns = h(
      Button,
      { kind: "quiet", onClick: () => onChange(set(simple, "by", "")) },
      "Match on columns",
    );
    return h(
      Section,
      { title: "Match rows on", action: byColumns },
      h(
        "p",
        null,
        "Position: the first row meets the first row, the second the second, and so on.",
      ),
    );
  }
  const actions = h(
    "div",
    { class: "row" },
    !simple.passes &&
      h(AddButton, { onClick: () => onChange(withBlankRow(simple)) }, "Add match row"),
    (simple.match?.length > 0 || simple.passes) &&
      h(
        Button,
        {
          kind: "quiet",
          title: "Try again for the rows that have no partner yet",
          onClick: () => onChange(withNewPass(simple)),
        },
        "Add pass",
      ),
  );
  return h(
    Section,
    { title: "Match rows on", action: actions },
    h(
      Rules,
      {
        join: simple,
        field: "simple",
        sides: { left, right },
        isLookup: true,
        defaultOp: outline.defaultOp,
        problems: outline.problems,
        onChange,
      },
      !simple.match?.length &&
        h(Suggestions, { about, onPick: (row) => onChange({ ...simple, match: [row] }) }),
    ),
  );
}

function RightPrefix({ spec, outline, onChange }) {
  const naming = (key, value) => onChange(set(spec, "naming", set(spec.naming, key, value)));
  return h(
    "div",
    { class: "row prefix" },
    h(
      Field,
      { label: "Right prefix" },
      h(TextBox, {
        name: "naming.right_prefix",
        placeholder: outline.rightPrefix,
        value: spec.naming?.right_prefix,
        onChange: (prefix) => naming("right_prefix", prefix),
      }),
    ),
    h(
      CheckBox,
      {
        checked: spec.naming?.prefix_when
          ? spec.naming.prefix_when === "always"
          : outline.alwaysPrefixes,
        onChange: (always) => naming("prefix_when", always ? "always" : "clash"),
      },
      "Also where names do not clash",
    ),
  );
}

function Outputs({ spec, outline, onChange }) {
  const inputs = outline.inputs.filter(({ inResult }) => inResult);
  const entries = spec.simple.output ?? inputs.map(({ alias }) => `${alias}.*`);
  const change = (changed) => onChange({ ...spec, simple: set(spec.simple, "output", changed) });
  const add = h(AddButton, { onClick: () => change([...entries, { column: "" }]) }, "Add column");
  return h(
    Section,
    { title: "Output columns", action: add },
    entries.map((entry, place) =>
      h(OutputEntry, {
        entry,
        inputs,
        field: `simple.output[${place}]`,
        problems: problemsAt(outline.problems, `simple.output[${place}]`),
        onChange: (changed) => change(replace(entries, place, changed)),
        onRemove: entries.length > 1 && (() => change(remove(entries, place))),
      }),
    ),
    h(RightPrefix, { spec, outline, onChange }),
    h(ResultColumns, { names: outline.resultColumns }),
  );
}

export function SimpleForm({ spec, about, outline, onChange }) {
  const changeJoin = (simple) => onChange({ ...spec, simple });
  return h(
    Fragment,
    null,
    h(JoinType, { simple: spec.simple, outline, onChange: changeJoin }),
    h(Matching, { spec, about, outline, onChange: changeJoin }),
    h(Outputs, { spec, outline, onChange }),
  );
}
