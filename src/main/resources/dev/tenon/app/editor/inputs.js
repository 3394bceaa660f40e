// The "Inputs" section.
import { FileOptions, FilePicker, hasOptions, SheetMenu } from "./data-file.js";
import { replace, set, withOtherRows } from "./edits.js";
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
  useState,
} from "./ui.js";

/** `onOtherRows` is for a change of file or sheet, and `onChange` for how the same rows are read. */
function InputRow({ input, known, place, file, problems, onChange, onOtherRows, onRemove }) {
  const [open, setOpen] = useState(hasOptions(input));
  const alias = known?.alias ?? "";
  const field = `inputs[${place}]`;
  const own = problemsAt(problems, field);
  const isFile = "file" in input;
  let source = h("span", { class: "fixed-source" }, known?.label);
  if (isFile) {
    source = h(FilePicker, {
      file,
      label: `File of ${alias}`,
      name: field,
      value: input.file,
      invalid: own.length > 0,
      whenDone: true,
      onChange: (path) => onOtherRows(set({ file: path }, "alias", input.alias)),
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
      isFile &&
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
    isFile && h(SheetMenu, { file, input, name: `${field}.sheet`, onChange: onOtherRows }),
    isFile && open && h(FileOptions, { input, field, onChange }),
    known?.notes.map((note) => h("p", { class: "hint" }, note)),
    h(Problems, { problems: own }),
  );
}

function AddInput({ file, movesToAdvanced, onAdd, onClose }) {
  const [path, setPath] = useState("");
  return h(
    Dialog,
    { title: "Add an input", confirm: "Add", onConfirm: () => onAdd(path), onClose },
    movesToAdvanced &&
      h("p", null, "Simple mode joins two inputs. A third moves the join to Advanced mode."),
    h(
      Field,
      { label: "Data file" },
      h(FilePicker, { file, name: "new-input", required: true, value: path, onChange: setPath }),
    ),
  );
}

export function Inputs({ spec, outline, file, onChange, rewrite }) {
  const [adding, setAdding] = useState(false);
  const add = (path) => {
    setAdding(false);
    rewrite("add-input", { path });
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
        file,
        known: outline.inputs[place],
        problems: outline.problems,
        onChange: (changed) => onChange({ ...spec, inputs: replace(spec.inputs, place, changed) }),
        onOtherRows: (other) =>
          onChange(withOtherRows(spec, place, outline.inputs[place]?.alias ?? "", other)),
        onRemove:
          spec.inputs.length > 2 && place > 0 && (() => rewrite("remove-input", { input: place })),
      }),
    ),
    adding &&
      h(AddInput, {
        file,
        movesToAdvanced: Boolean(spec.simple),
        onAdd: add,
        onClose: () => setAdding(false),
      }),
  );
}
