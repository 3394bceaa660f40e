// The first screen when no spec was named: two files and a key.
import { useAnswer } from "./api.js";
import { fileChoices } from "./inputs.js";
import { Button, Field, Fragment, h, Problems, TextBox, useState } from "./ui.js";

/** Rounds down, so that 100% means every row. */
const percent = (rate) =>
  rate > 0 && rate < 0.01 ? "under 1%" : `${Math.floor(rate * 100 + 1e-9)}%`;

export function KeyRates({ pair }) {
  return h(
    Fragment,
    null,
    h("strong", null, `${pair.left} = ${pair.right}`),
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

export function Start({ setup, onStart }) {
  const [files, setFiles] = useState({ left: "", right: "" });
  const [chosen, setChosen] = useState(0);
  const hasBoth = files.left !== "" && files.right !== "";
  const spec = { version: 1, inputs: [{ file: files.left }, { file: files.right }] };
  const keys = useAnswer("keys", hasBoth ? { spec } : null, 300);
  const start = (event) => {
    event.preventDefault();
    const pair = keys.pending ? undefined : keys.value?.[chosen];
    onStart({ ...spec, simple: pair ? { match: [{ left: pair.left, right: pair.right }] } : {} });
  };
  const picker = (side, label) =>
    h(
      Field,
      { label },
      h(TextBox, {
        name: side,
        required: true,
        placeholder: "choose or type a file",
        value: files[side],
        choices: fileChoices(setup.files),
        onChange: (file) => {
          setFiles({ ...files, [side]: file });
          setChosen(0);
        },
      }),
    );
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
        setup.files.length > 0
          ? "CSV, TSV, Excel, JSON or Parquet files in "
          : "There are no CSV, TSV, Excel, JSON or Parquet files in ",
        h("code", null, setup.folder),
      ),
      h("div", { class: "row" }, picker("left", "Left file"), picker("right", "Right file")),
      hasBoth && h(Keys, { keys, chosen, onChoose: setChosen }),
      h(
        "div",
        { class: "actions" },
        h(Button, { type: "submit", kind: "primary" }, "Open in the editor"),
      ),
    ),
  );
}
