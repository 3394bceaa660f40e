// The "Inputs" section.
import { replace, set } from "./edits.js";
import { SqlBox } from "./sql-box.js";
import {
  Button,
  Dialog,
  Field,
  h,
  Problems,
  problemsAt,
  RemoveButton,
  Section,
  TextBox,
  useState,
} from "./ui.js";

const FILE_OPTIONS = [
  ["sheet", "Sheet"],
  ["delimiter", "Delimiter"],
  ["encoding", "Encoding"],
  ["header_row", "Header row"],
  ["decimal", "Decimal mark"],
  ["date_format", "Date format"],
];

export const fileChoices = (files) => files.map((name) => ({ name }));

function FileOptions({ input, onChange }) {
  return h(
    "div",
    { class: "file-options" },
    FILE_OPTIONS.map(([key, label]) =>
      h(
        Field,
        { label },
        h(TextBox, {
          value: input[key],
          placeholder: "automatic",
          onChange: (value) => onChange(set(input, key, value)),
        }),
      ),
    ),
  );
}

function InputRow({ input, known, place, files, problems, onChange, onRemove }) {
  const [open, setOpen] = useState(false);
  const alias = known?.alias ?? "";
  const field = `inputs[${place}]`;
  const own = problemsAt(problems, field);
  let source = h("span", { class: "fixed-source" }, known?.label);
  if ("file" in input) {
    source = h(TextBox, {
      label: `File of ${alias}`,
      name: field,
      value: input.file,
      choices: fileChoices(files),
      invalid: own.length > 0,
      onChange: (file) => onChange({ ...input, file }),
    });
  } else if ("query" in input) {
    source = h(SqlBox, {
      label: `Query of ${alias}`,
      name: field,
      value: input.query,
      problems: own,
      onChange: (query) => onChange({ ...input, query }),
    });
  }
  return h(
    "div",
    { class: "entry" },
    h(
      "div",
      { class: "row" },
      h("span", { class: `alias tone-${place % 4}` }, alias),
      source,
      "file" in input &&
        h(
          Button,
          {
            kind: "quiet",
            "aria-label": `Options of ${alias}`,
            "aria-expanded": open,
            onClick: () => setOpen(!open),
          },
          "Options",
        ),
      onRemove && h(RemoveButton, { label: `Remove ${alias}`, onClick: onRemove }),
    ),
    open && h(FileOptions, { input, onChange }),
    known?.notes.map((note) => h("p", { class: "hint" }, note)),
    h(Problems, { problems: own }),
  );
}

function AddInput({ files, movesToAdvanced, onAdd, onClose }) {
  const [file, setFile] = useState("");
  return h(
    Dialog,
    { title: "Add an input", confirm: "Add", onConfirm: () => onAdd(file), onClose },
    movesToAdvanced &&
      h("p", null, "Simple mode joins two inputs. A third moves the join to Advanced mode."),
    h(
      Field,
      { label: "Data file" },
      h(TextBox, {
        name: "new-input",
        required: true,
        value: file,
        choices: fileChoices(files),
        onChange: setFile,
      }),
    ),
  );
}

export function Inputs({ spec, outline, files, onChange, rewrite }) {
  const [adding, setAdding] = useState(false);
  const add = (file) => {
    setAdding(false);
    rewrite("add-input", { path: file });
  };
  return h(
    Section,
    {
      title: "Inputs",
      action: h(Button, { kind: "quiet", onClick: () => setAdding(true) }, "Add input"),
    },
    spec.inputs.map((input, place) =>
      h(InputRow, {
        input,
        place,
        files,
        known: outline.inputs[place],
        problems: outline.problems,
        onChange: (changed) => onChange({ ...spec, inputs: replace(spec.inputs, place, changed) }),
        onRemove:
          spec.inputs.length > 2 && place > 0 && (() => rewrite("remove-input", { input: place })),
      }),
    ),
    adding &&
      h(AddInput, {
        files,
        movesToAdvanced: Boolean(spec.simple),
        onAdd: add,
        onClose: () => setAdding(false),
      }),
  );
}
