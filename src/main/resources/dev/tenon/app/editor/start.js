// The first screen when no spec was named: two files and a key.
import { useAnswer } from "./api.js";
import { FileOptions, FilePicker, hasOptions, SheetMenu } from "./data-file.js";
import { replace, set } from "./edits.js";
import { oneLine } from "./picker.js";
import { Button, Field, Fragment, h, Problems, useState } from "./ui.js";

/** Rounds down, so that 100% means every row. */
const percent = (rate) =>
  rate > 0 && rate < 0.01 ? "under 1%" : `${Math.floor(rate * 100 + 1e-9)}%`;

export const matchRow = ({ left, right, ignore }) => set({ left, right }, "ignore", ignore);

export function KeyRates({ pair }) {
  return h(
    Fragment,
    null,
    h("strong", null, oneLine(`${pair.left} = ${pair.right}`)),
    pair.ignore.length > 0 && h("span", null, `ignoring ${pair.ignore.join(" and ")}`),
    h(
      "span",
      { class: "hint" },
      `${percent(pair.leftRate)} of left rows and ${percent(pair.rightRate)} of right rows match`,
    ),
  );
}

function Keys({ keys, chosen, onChoose }) {
  if (keys.pending) {
    return h("p", { class: "hint busy", role: "status" }, "Looking for keys");
  }
  if (keys.problems) {
    return h(Problems, { problems: keys.problems });
  }
  if (keys.value.length === 0) {
    return h(
      "p",
      { class: "hint" },
      "No two columns share a value. You can choose the key in the editor.",
    );
  }
  return h(
    "fieldset",
    { class: "choices" },
    h("legend", null, "Suggested key"),
    keys.value.map((pair, place) =>
      h(
        "label",
        { class: "button choice" },
        h("input", {
          type: "radio",
          name: "key",
          checked: place === chosen,
          onChange: () => onChoose(place),
        }),
        h(KeyRates, { pair }),
      ),
    ),
  );
}

function Side({ file, name, label, input, needsOptions, onChange }) {
  return h(
    "div",
    { class: "entry" },
    h(
      Field,
      { label },
      h(FilePicker, {
        file,
        name,
        required: true,
        value: input.file,
        onChange: (path) => onChange({ file: path }),
      }),
    ),
    h(SheetMenu, { file, input, name: `${name}.sheet`, onChange }),
    (needsOptions || hasOptions(input)) && h(FileOptions, { input, field: name, onChange }),
  );
}

export function Start({ file, onStart }) {
  const [{ inputs, chosen }, setChoice] = useState({ inputs: [{ file: "" }, { file: "" }] });
  const hasBoth = inputs.every((input) => input.file !== "");
  const spec = { version: 1, inputs };
  const keys = useAnswer("keys", hasBoth ? { spec, file: file.path } : null, 300);
  const start = (event) => {
    event.preventDefault();
    const pair = keys.value?.[chosen];
    onStart({ ...spec, simple: pair ? { match: [matchRow(pair)] } : {} });
  };
  const side = (place, name, label) =>
    h(Side, {
      file,
      name,
      label,
      input: inputs[place],
      needsOptions: keys.problems?.some(
        ({ field, code }) => field === `inputs[${place}]` && code.endsWith("-data"),
      ),
      onChange: (input) => setChoice({ inputs: replace(inputs, place, input), chosen: 0 }),
    });
  return h(
    "main",
    { class: "start" },
    h(
      "form",
      { onSubmit: start },
      h("img", { src: "page/icon.svg", alt: "", width: 40, height: 40 }),
      h("h1", null, "Join two files"),
      h(
        "p",
        { class: "hint" },
        file.files.length > 0
          ? "CSV, TSV, Excel, JSON or Parquet files in "
          : "There are no CSV, TSV, Excel, JSON or Parquet files in ",
        h("code", null, file.folder),
      ),
      h("div", { class: "sides" }, side(0, "left", "Left file"), side(1, "right", "Right file")),
      hasBoth &&
        h(Keys, { keys, chosen, onChoose: (place) => setChoice({ inputs, chosen: place }) }),
      h(
        "div",
        { class: "actions" },
        h(Button, { type: "submit", kind: "primary" }, "Open in the editor"),
      ),
    ),
  );
}
