// One entry of an output list: a column with its new name, or a star with a tick for each column.
import { set, toggle } from "./edits.js";
import { CheckBox, h, Problems, RemoveButton, TextBox } from "./ui.js";

const isStar = (column) => column === "*" || column.endsWith(".*");
const sameName = (one, other) => one.toLowerCase() === other.toLowerCase();

/** The columns of the inputs under their aliases, as an output entry names them. */
export const qualified = (inputs) =>
  inputs.flatMap(({ alias, columns }) =>
    columns.map((column) => ({ ...column, name: `${alias}.${column.name}` })),
  );

function StarColumn({ entry, alias, column, onChange }) {
  const full = `${alias}.${column.name}`;
  const written = (names) =>
    names.find((name) => sameName(name, column.name) || sameName(name, full)) ??
    (entry.column === "*" ? full : column.name);
  const excepted = written(entry.except ?? []);
  const renamed = written(Object.keys(entry.rename ?? {}));
  const kept = !entry.except?.includes(excepted);
  const rename = (from, name) => set(from, "rename", set(from.rename, renamed, name));
  const keep = (on) =>
    onChange(set(rename(entry, ""), "except", toggle(entry.except, excepted, !on)));
  return h(
    "div",
    { class: "star-column" },
    h(
      CheckBox,
      { checked: kept, onChange: keep },
      h("span", { class: "column-name" }, column.name),
    ),
    h("span", { class: "type" }, column.type),
    h(TextBox, {
      label: `New name of ${full}`,
      placeholder: kept ? "rename" : "",
      disabled: !kept,
      value: Object.hasOwn(entry.rename ?? {}, renamed) ? entry.rename[renamed] : "",
      onChange: (name) => onChange(rename(entry, name)),
    }),
  );
}

function Star({ entry, inputs, onChange, onRemove }) {
  const covered = inputs.filter(
    ({ alias }) => entry.column === "*" || sameName(entry.column, `${alias}.*`),
  );
  const title = covered.map(({ alias }) => alias).join(" and ") || entry.column;
  return h(
    "div",
    { class: "star", role: "group", "aria-label": `Columns of ${title}` },
    h(
      "div",
      { class: "star-head" },
      h("strong", null, `${entry.rest ? "Other columns" : "Columns"} of ${title}`),
      entry.prefix && h("span", { class: "hint" }, `with the prefix ${entry.prefix}`),
      onRemove && h(RemoveButton, { label: `Remove the columns of ${title}`, onClick: onRemove }),
    ),
    h(
      "div",
      { class: "star-columns" },
      covered.map(({ alias, columns }) =>
        columns
          .filter(({ nested }) => !nested)
          .map((column) => h(StarColumn, { entry, alias, column, onChange })),
      ),
    ),
  );
}

function Single({ entry, field, inputs, invalid, onChange, onRemove }) {
  const stars = inputs.map(({ alias }) => ({ name: `${alias}.*`, type: "every column" }));
  return h(
    "div",
    { class: "row" },
    h(TextBox, {
      label: "Output column",
      name: field,
      placeholder: "column or path",
      value: entry.column,
      choices: [...qualified(inputs), ...stars],
      invalid,
      onChange: (column) => onChange({ ...entry, column }),
    }),
    h("span", { class: "hint" }, entry.type ? `as ${entry.type}` : "as"),
    h(TextBox, {
      label: `New name of ${entry.column}`,
      placeholder: "rename",
      value: entry.as,
      onChange: (name) => onChange(set(entry, "as", name)),
    }),
    onRemove &&
      h(RemoveButton, { label: `Remove ${entry.column || "this column"}`, onClick: onRemove }),
  );
}

export function OutputEntry({ entry: written, problems, ...rest }) {
  const entry = typeof written === "string" ? { column: written } : written;
  return h(
    "div",
    { class: "entry" },
    h(isStar(entry.column) ? Star : Single, { entry, invalid: problems.length > 0, ...rest }),
    h(Problems, { problems }),
  );
}

export function ResultColumns({ names }) {
  return names.length > 0 && h("p", { class: "hint result-columns" }, "Result: ", names.join(", "));
}
