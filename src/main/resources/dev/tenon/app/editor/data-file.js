// The controls that choose a data file and say how it is read.
import { useAnswer } from "./api.js";
import { set } from "./edits.js";
import { Picker } from "./picker.js";
import { Field, h, Menu, TextBox } from "./ui.js";

/** Each has a label, what its empty box stands for, and whether it holds a list. */
const OPTIONS = [
  ["delimiter", "Delimiter"],
  ["encoding", "Encoding"],
  ["header_row", "Header row"],
  ["decimal", "Decimal"],
  ["date_format", "Date format"],
  ["null", "Words for NULL", "such as n/a,?", true],
  ["file_column", "File column", "none"],
  ["sheet_column", "Sheet column", "none"],
];

export const hasOptions = (input) => OPTIONS.some(([key]) => key in input);

/** `file` is the spec's own file, which has the list of the data files around it. */
export function FilePicker({ file, ...rest }) {
  return h(Picker, {
    placeholder: "choose or type a file",
    choices: file.files.map((name) => ({ name })),
    ...rest,
  });
}

/** Nothing, unless the input is a workbook with several sheets. */
export function SheetMenu({ file, input, name, onChange }) {
  const question = input.file ? { file: file.path, path: input.file } : null;
  const sheets = useAnswer("sheets", question).value ?? [];
  const chosen = input.sheet === undefined ? [] : [String(input.sheet)];
  const names = [...new Set([...sheets, "*", ...chosen])];
  return (
    (sheets.length > 1 || chosen.length > 0) &&
    h(
      "label",
      { class: "row small sheet" },
      "Sheet",
      h(Menu, {
        name,
        value: chosen[0] ?? "",
        options: [
          ["", "choose a sheet"],
          ...names.map((sheet) => [sheet, sheet === "*" ? "every sheet" : sheet]),
        ],
        onChange: (sheet) => onChange(set(input, "sheet", sheet)),
      }),
    )
  );
}

export function FileOptions({ input, field, onChange }) {
  return h(
    "div",
    { class: "file-options" },
    OPTIONS.map(([key, label, placeholder = "automatic", isList]) =>
      h(
        Field,
        { label },
        h(TextBox, {
          name: `${field}.${key}`,
          value: input[key],
          placeholder,
          onChange: (text) => onChange(set(input, key, isList && text ? text.split(",") : text)),
        }),
      ),
    ),
  );
}
